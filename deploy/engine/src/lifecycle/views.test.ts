import { ResourceStatus } from "@purlin/protocol/messages";
import { connect } from "@purlin/protocol/rpc";
import { urnName } from "@purlin/protocol/urn";
import { makeSecret, valuesEqual } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import type { Sdk } from "../test-support/program.js";
import { TestStack, urnOf } from "../test-support/stack.js";

const PART = "lab:tf:Part";

async function publish({ resourceStatusAddress, resourceStatusToken: token }, steps) {
  const status = connect(ResourceStatus, resourceStatusAddress);
  await status.publishViewSteps({ token, steps }).finally(() => status.close());
}

function stepsBetween(oldViews, parts) {
  const wanted = Object.entries(parts ?? {}).map(([name, size]) => ({ type: PART, name, inputs: { size } }));
  const changes = wanted.map((view) => {
    const old = oldViews.find(({ name }) => name === view.name);
    const change = valuesEqual(old?.inputs, view.inputs) ? "same" : "update";
    return { op: old ? change : "create", old, new: view, error: view.inputs.size === "bad" ? "the part broke" : "" };
  });
  const dropped = oldViews.filter((old) => !wanted.some(({ name }) => name === old.name));
  return [...changes, ...dropped.map((old) => ({ op: "delete", old }))];
}

/** An item's `parts` are its views. */
function stackWithViews() {
  const stack = new TestStack();
  const partsOf = {
    create: ({ properties }) => properties.parts,
    update: ({ news }) => news.parts,
    read: ({ id }) => stack.cloud.objects.get(id)?.inputs.parts,
    delete: () => ({}),
  };
  stack.cloud.before = async (method, request) => {
    if (method === "delete" && stack.cloud.faults.has(`delete ${request.id}`)) return;
    if (partsOf[method]) await publish(request, stepsBetween(request.oldViews ?? [], partsOf[method](request)));
  };
  const views = () =>
    stack.snapshot.resources
      .filter(({ viewOf }) => viewOf)
      .map(
        ({ urn, viewOf, inputs, delete: doomed }) =>
          `${urnName(viewOf)}/${urnName(urn)}=${JSON.stringify(inputs.size)}${doomed ? "!" : ""}`,
      )
      .sort();
  return { stack, views };
}

const module =
  (parts, more = {}, options = {}) =>
  (p: Sdk) =>
    p.item("m", { parts, ...more }, options);

test("views are shown and saved through their owner's whole life", async () => {
  const { stack, views } = stackWithViews();
  expect([(await stack.preview(module({ a: 1, b: 1 }))).changes.create, views()]).toEqual([4, []]);
  await stack.up(module({ a: 1, b: 1 }));
  expect(stack.get("a")).toMatchObject({ custom: false, parent: urnOf("m"), viewOf: urnOf("m") });
  expect([(await stack.up(module({ a: 1, b: 1 }))).changes, stack.journal]).toEqual([{ same: 4 }, []]);

  expect((await stack.up(module({ a: 2, c: 1 }))).steps).toEqual(["update a", "create c", "delete b", "update m"]);
  expect(views()).toEqual(["m/a=2", "m/c=1"]);

  stack.cloud.objects.get("m-1").inputs = { parts: { a: 3 } };
  expect((await stack.refresh()).changes).toMatchObject({ update: 2, delete: 1 });
  expect(views()).toEqual(["m/a=3"]);

  expect((await stack.preview(() => {})).steps).toEqual(["delete a", "delete m"]);
  expect([(await stack.up(() => {})).steps, views()]).toEqual([["delete a", "delete m"], []]);
  expect(stack.cloud.sent("delete")[0].oldViews).toMatchObject([{ type: PART, name: "a", inputs: { size: 3 } }]);
});

test("the views of a replaced owner stay with its old object until that is deleted", async () => {
  const { stack, views } = stackWithViews();
  await stack.up(module({ a: 1 }, { key: 1 }));
  stack.cloud.faults.set("delete m-1", "error");
  await stack.up(module({ a: 2 }, { key: 2 }));
  expect(views()).toEqual(["m/a=1!", "m/a=2"]);
  stack.cloud.faults.clear();
  await stack.up(module({ a: 2 }, { key: 2 }));
  expect([stack.cloud.sent("delete")[0].oldViews[0].inputs, views()]).toEqual([{ size: 1 }, ["m/a=2"]]);
});

test("an owner that is deleted before its replacement gets new views", async () => {
  const { stack, views } = stackWithViews();
  await stack.up(module({ a: 1, b: 1 }, { key: 1, deleteFirst: true }));
  await stack.up(module({ a: 2 }, { key: 2, deleteFirst: true }));
  expect(views()).toEqual(["m/a=2"]);
});

test("views follow a renamed owner, and go with one that a refresh does not find", async () => {
  const { stack, views } = stackWithViews();
  await stack.up(module({ a: 1 }));
  await stack.up((p) => p.item("n", { parts: { a: 1 } }, { aliases: [{ urn: urnOf("m") }] }));
  expect(views()).toEqual(["n/a=1"]);
  stack.cloud.before = undefined;
  stack.cloud.remove("m-1");
  expect([(await stack.refresh()).codes, views()]).toEqual([[], []]);
});

test("a view's failure fails the run, and the owner is saved", async () => {
  const { stack, views } = stackWithViews();
  const { codes } = await stack.up(module({ a: 1, b: "bad" }));
  expect([codes, stack.ids, views()]).toEqual([["provider/view-failed"], ["m-1"], ["m/a=1"]]);
});

test("two owners cannot have a view with one URN", async () => {
  const { stack, views } = stackWithViews();
  const { codes } = await stack.up(async (p) => {
    for (const name of ["m", "n"]) await p.item(name, { parts: { a: 1 } });
  });
  expect([codes, stack.ids, views()]).toEqual([["provider/view-failed"], ["m-1", "n-1"], ["m/a=1"]]);
});

test("a copy of a secret in a view is secret, and a failed create leaves no view", async () => {
  const { stack, views } = stackWithViews();
  const program = module({ a: "hunter2-hunter2" }, { token: makeSecret("hunter2-hunter2") });
  stack.cloud.faults.set("create m", "error");
  expect([(await stack.up(program)).outcome, views()]).toEqual(["failed", []]);
  stack.cloud.faults.clear();
  stack.cloud.before = async (method, request) => {
    if (method === "create") await publish(request, stepsBetween([], { a: "hunter2-hunter2" }));
  };
  await stack.up(program);
  expect(stack.get("a").inputs).toEqual({ size: makeSecret("hunter2-hunter2") });
});
