import type { PropertyMap } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { HASHED, NAMED, NAMELESS, UNCHECKED } from "../test-support/named-objects.js";
import type { Options, Sdk, TestProgram } from "../test-support/program.js";
import { deployed, type TestStack } from "../test-support/stack.js";

const at =
  (type: string, name: string, inputs: PropertyMap = {}, options: Options = {}) =>
  (p: Sdk) =>
    p.item(name, { path: "conf", key: 1, value: "one", ...inputs }, { type, ...options });
const objects = (stack: TestStack) => [...stack.cloud.objects.keys()].sort();
const echo = { read: ({ id, properties }) => ({ id, properties }) };

describe.each([NAMED, HASHED, UNCHECKED, NAMELESS])("the object of a %s", (type) => {
  test.each<[string, TestProgram]>([
    ["a rename", at(type, "b")],
    ["a rename and an edit", at(type, "b", { value: "two" })],
    ["a replacement at the same path", at(type, "a", { key: 2, value: "two" })],
  ])("exists after %s", async (_name, program) => {
    const stack = await deployed(at(type, "a"));
    expect((await stack.up(program)).outcome).toBe("succeeded");
    expect([objects(stack), stack.ids.length]).toEqual([["home/conf"], 1]);
    expect((await stack.up(program)).hasChanges).toBe(false);
  });

  test("is deleted when its replacement is at another path, whatever the IDs", async () => {
    const stack = await deployed(at(type, "a"));
    expect((await stack.up(at(type, "a", { path: "moved" }))).calls).toEqual(["create a", "delete home/conf"]);
  });

  test("is deleted when the one with its ID is in another region", async () => {
    const stack = await deployed(at(type, "a"));
    await stack.up(at(type, "a"), { config: { values: { "lab:region": "west" }, secretKeys: [] } });
    expect(objects(stack)).toEqual(["west/conf"]);
  });
});

describe("an object with two names", () => {
  test.each<[string, TestProgram]>([
    ["an import", at(NAMED, "b", {}, { importId: "conf" })],
    ["a read", (p) => p.read("b", "conf", NAMED)],
    ["an import as the next version of its type", at(`${NAMED}V2`, "b", {}, { importId: "conf" })],
    ["a rename with a new version of the default provider", at(NAMED, "b", {}, { version: "2.0.0" })],
  ])("gets no delete after %s", async (_name, program) => {
    const stack = await deployed(at(NAMED, "a"));
    stack.cloud.add("conf", { path: "conf", key: 1, value: "one" });
    const { outcome, warnings, calls, step } = await stack.up(program);
    expect([outcome, warnings, stack.ids]).toEqual(["succeeded", ["engine/shared-object"], ["conf"]]);
    expect([calls.includes("delete home/conf"), step("delete", "a").old?.retainOnDelete]).toEqual([false, true]);
  });

  test.each([
    ["keeps it when the replacement has another name", { path: "moved" }, ["create a"]],
    ["lets a replacement under the same name go ahead", { key: 2 }, ["delete home/conf", "create a"]],
  ])("of which one is a read %s", async (_name, inputs, calls) => {
    const stack = await deployed(at(NAMED, "a"));
    const replaced = at(NAMED, "a", inputs, { deleteBeforeReplace: true });
    const program = (p: Sdk) => p.read("b", "conf", NAMED).then(() => replaced(p));
    expect(await stack.up(program)).toMatchObject({ outcome: "succeeded", calls });
  });

  test("gets no delete from the run after an interrupted one", async () => {
    const stack = await deployed(at(NAMED, "a"));
    const edited = at(NAMED, "a", { key: 2 });
    await stack.up((p) => edited(p).then(() => Promise.reject(new Error("on purpose"))));
    expect(stack.ids).toEqual(["conf", "conf!"]);
    expect([(await stack.up(edited)).calls, stack.ids]).toEqual([[], ["conf"]]);
  });

  test("is told from two by a provider that cannot read, when the ID names nothing", async () => {
    const stack = await deployed(at(NAMELESS, "a"));
    stack.cloud.overrides = echo;
    await stack.up(at(NAMELESS, "a", { path: "moved" }));
    expect(objects(stack)).toEqual(["home/moved"]);
  });
});

test("an equal ID under another type, or in another account, is another object", async () => {
  const accounts = (names: string[]) => async (p: Sdk) => {
    for (const name of names) {
      await at(NAMED, name, {}, { provider: (await p.provider(name, { account: name })).reference })(p);
    }
  };
  const stack = await deployed(accounts(["a", "b"]));
  stack.cloud.overrides = echo;
  expect((await stack.up(accounts(["b"]))).calls).toEqual(["delete home/conf"]);

  const typed = await deployed(at(NAMED, "a"));
  typed.cloud.overrides = { create: () => ({ id: "conf" }) };
  expect((await typed.up((p) => p.item("policy", { path: "conf" }))).calls).toEqual(["delete home/conf"]);
});

test("a read of its ID in another region does not let go of a managed object", async () => {
  const stack = await deployed(at(NAMED, "a"));
  stack.cloud.add("west/conf", { path: "conf" });
  const config = { values: { "lab:region": "west" }, secretKeys: [] };
  expect((await stack.up((p) => p.read("a", "conf", NAMED), { config })).calls).toEqual(["delete home/conf"]);
});

test("two IDs get no delete when the provider finds the object by neither", async () => {
  const stack = await deployed(at(UNCHECKED, "a"));
  expect(await stack.up(at(UNCHECKED, "b", { value: "two" }))).toMatchObject({ errors: [], calls: ["create b"] });
});

/** A list stands for the same path as the text, and nothing shows that beforehand. */
const edited = at(UNCHECKED, "b", { path: ["conf"], value: "two" });

test("an object that a delete took along is made again, or marked so that the next update makes it", async () => {
  const stack = await deployed(at(UNCHECKED, "a"));
  expect(await stack.up(edited)).toMatchObject({
    calls: ["create b", "delete home/conf", "create b"],
    warnings: ["engine/made-again"],
  });

  const failing = await deployed(at(UNCHECKED, "a"));
  failing.cloud.faultOf = () => (failing.cloud.calls.length === 3 ? "error" : undefined);
  expect([(await failing.up(edited)).outcome, failing.get("b").pendingReplacement]).toEqual(["failed", true]);
  expect((await failing.up(edited)).calls).toEqual(["create b"]);
});

test("a run that is killed before it reads back leaves that to the next", async () => {
  const stack = await deployed(at(UNCHECKED, "a"));
  const kill = new AbortController();
  const onEvent = (event) => event.type === "step-done" && event.step.op === "delete" && kill.abort();
  await stack.up(edited, { killSignal: kill.signal, onEvent });
  expect([stack.pending, objects(stack)]).toEqual([["reading b"], []]);
  expect([(await stack.up(edited)).calls, stack.pending]).toEqual([["create b"], []]);
});

test("deletes cost two reads for each resource that the run has changed, and none for the rest", async () => {
  const program = (names: string[]) => (p: Sdk) => Promise.all(names.map((name) => p.item(name, { value: name })));
  const stack = await deployed(program(["a", "b", "c", "kept"]));
  await stack.up(program(["kept", "new"]));
  expect(stack.cloud.sent("read").map(({ name }) => name)).toEqual(["new", "new"]);
});
