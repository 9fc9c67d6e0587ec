import { Secret, UNKNOWN, type PropertyMap } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import type { Options, Sdk } from "../test-support/program.js";
import { deployed, TestStack, urnOf } from "../test-support/stack.js";

const item = (inputs: PropertyMap, options?: Options) => (p: Sdk) => p.item("a", inputs, options);
const nothing = () => {};
const CREATE_FIRST = ["create a", "delete a-1"];
const DELETE_FIRST = ["delete a-1", "create a"];

describe("one resource", () => {
  test.each<[string, PropertyMap, Options, string[]]>([
    ["is kept when its inputs match", {}, {}, []],
    ["is updated when a mutable input changes", { value: 2 }, {}, ["update a-1"]],
    ["is replaced, the new one first, when its key changes", { key: "new" }, {}, CREATE_FIRST],
    ["is deleted first when the provider asks", { key: "new", deleteFirst: true }, {}, DELETE_FIRST],
    ["is deleted first when the option asks", { key: "new" }, { deleteBeforeReplace: true }, DELETE_FIRST],
    [
      "is created first when the option overrules",
      { key: "new", deleteFirst: true },
      { deleteBeforeReplaceDefined: true },
      CREATE_FIRST,
    ],
    ["is kept when the change is ignored", { key: "new", value: 2 }, { ignoreChanges: ["key", "value"] }, []],
    ["is replaced for replaceOnChanges", { value: 2 }, { replaceOnChanges: ["value"] }, CREATE_FIRST],
    ["is replaced for replaceOnChanges of anything", { value: 2 }, { replaceOnChanges: ["*"] }, CREATE_FIRST],
    [
      "is updated when replaceOnChanges names another input",
      { value: 2 },
      { replaceOnChanges: ["size"] },
      ["update a-1"],
    ],
    ["is kept when it gets a trigger", {}, { replacementTrigger: 1 }, []],
    ["is kept when a value only turns secret", { value: new Secret(1) }, {}, []],
  ])("%s", async (_name, changes, options, calls) => {
    const stack = await deployed(item({ key: "k", value: 1 }));
    const program = item({ key: "k", value: 1, ...changes }, options);
    const preview = await stack.preview(program);
    expect(preview.calls).toEqual([]);
    expect(stack.journal).toEqual([]);

    const update = await stack.up(program);
    expect(update).toMatchObject({ outcome: "succeeded", calls, steps: preview.steps, hasChanges: calls.length > 0 });
    expect(stack.ids).toEqual([...stack.cloud.objects.keys()]);
    expect((await stack.up(program)).hasChanges).toBe(false);
  });

  test.each([
    ["its key", {}, { key: "new" }, {}, { kind: "properties", paths: ["key"] }],
    ["an option", { replaceOnChanges: ["value"] }, { value: 2 }, {}, { kind: "replace-on-changes", paths: ["value"] }],
    ["its trigger", { replacementTrigger: 2 }, {}, {}, { kind: "trigger" }],
    ["--replace", {}, {}, { replace: [urnOf("a")] }, { kind: "requested" }],
  ])("says that it is replaced because of %s", async (_name, options, inputs, flags, reason) => {
    const stack = await deployed(item({}, { replacementTrigger: 1 }));
    const { steps, step, changes } = await stack.up(item(inputs, options), flags);
    expect(steps).toEqual(["create-replacement a", "replace a", "delete-replaced a"]);
    expect([step("replace", "a").reasons, step("delete-replaced", "a").reasons]).toEqual([[reason], [reason]]);
    expect(changes).toEqual({ same: 1, replace: 1 });
  });

  test("is replaced once when it is tainted", async () => {
    const stack = await deployed(item({}));
    stack.snapshot = {
      ...stack.snapshot,
      resources: stack.snapshot.resources.map((state) => ({ ...state, taint: state.id === "a-1" })),
    };
    expect((await stack.up(item({}))).calls).toEqual(CREATE_FIRST);
    expect((await stack.up(item({}))).calls).toEqual([]);
  });

  test("is compared by the engine when its provider cannot say", async () => {
    const stack = await deployed(item({ tags: { a: 1 }, hidden: new Secret({ name: 1 }) }));
    stack.cloud.overrides = { diff: () => ({}) };
    const { step } = await stack.up(item({ tags: { a: 1, b: 2 }, hidden: new Secret({ other: 1 }) }));
    expect(step("update", "a").detailedDiff).toEqual({
      "tags.b": { kind: "add", inputDiff: true },
      hidden: { kind: "update", inputDiff: true },
    });
  });

  test("gets no name carried over into its replacement", async () => {
    const stack = new TestStack();
    let names = 0;
    stack.cloud.overrides = {
      check: ({ olds, news }) => ({ inputs: { ...news, name: olds.name ?? `name${++names}` } }),
    };
    await stack.up(item({ value: 1 }));
    await stack.up(item({ value: 2 }));
    expect(stack.get("a").inputs.name).toBe("name1");
    await stack.up(item({ key: "new" }));
    expect(stack.get("a").inputs.name).toBe("name2");
  });

  test("passes its timeouts on in seconds, and refuses a bad one", async () => {
    const stack = await deployed(item({}, { customTimeouts: { create: "1h30m", delete: "1.5s" } }));
    expect(stack.cloud.sent("create")).toMatchObject([{ timeout: 5400 }]);
    expect((await stack.up(item({}, { customTimeouts: { create: "5 minutes" } }))).codes).toEqual([
      "engine/bad-timeout",
    ]);
    await stack.destroy();
    expect(stack.cloud.sent("delete")).toMatchObject([{ timeout: 1.5 }]);
  });

  test("has unknown outputs in a preview, and may not have unknown inputs in an update", async () => {
    const stack = new TestStack();
    const preview = await stack.preview(async (p) => (p.exports = (await p.item("a", { value: 1 })).outputs));
    expect(preview.outputs).toEqual({ value: 1, arn: UNKNOWN });
    expect(await stack.up(item({ value: UNKNOWN }))).toMatchObject({ codes: ["engine/unknown-input"], calls: [] });
  });
});

describe("deletes", () => {
  const chain = async (p: Sdk) => {
    const net = await p.item("net");
    await p.item("app", {}, { dependsOn: [net] });
  };

  test.each([[{}], [{ targets: [urnOf("net"), urnOf("app")] }]])("take a dependent first, with %j", async (flags) => {
    const stack = await deployed(chain);
    stack.cloud.faults.set("delete app-1", "error");
    expect(await stack.destroy({ ...flags, continueOnError: true })).toMatchObject({
      outcome: "failed",
      calls: ["delete app-1"],
    });
    expect(stack.ids).toEqual(["app-1", "net-1"]);
    stack.cloud.faults.clear();
    expect((await stack.destroy(flags)).calls).toEqual(["delete app-1", "delete net-1"]);
  });

  test("take the dependent of a component before what is inside it", async () => {
    const stack = await deployed(async (p) => {
      const group = await p.group("group");
      await p.item("deep", {}, { parent: await p.group("inner", { parent: group }) });
      await p.item("user", {}, { dependsOn: [group] });
    });
    expect((await stack.destroy()).calls).toEqual(["delete user-1", "delete deep-1"]);
    expect(stack.snapshot.resources).toEqual([]);
  });

  test("leave the object of a retained resource, also when it is replaced", async () => {
    const stack = await deployed(item({}, { retainOnDelete: true }));
    expect((await stack.up(item({ key: 2 }, { retainOnDelete: true }))).calls).toEqual(["create a"]);
    expect((await stack.up(nothing)).calls).toEqual([]);
    expect([stack.ids, [...stack.cloud.objects.keys()]]).toEqual([[], ["a-1", "a-2"]]);
  });

  const contained =
    (key: number, options: Options = {}) =>
    async (p: Sdk) => {
      const box = await p.item("box", { key }, options);
      await p.item("inside", {}, { deletedWith: box.urn });
    };

  test("skip a resource that goes with another, but only then", async () => {
    expect((await (await deployed(contained(1))).destroy()).calls).toEqual(["delete box-1"]);
    expect((await (await deployed(contained(1))).up((p) => p.item("box", { key: 1 }))).calls).toEqual([
      "delete inside-1",
    ]);
  });

  test.each([
    [{}, ["create box", "create inside", "delete box-1"]],
    [{ deleteBeforeReplace: true }, ["delete box-1", "create box", "create inside"]],
  ])("of a replaced deletedWith target make its contents again, with %j", async (options, calls) => {
    const stack = await deployed(contained(1));
    expect((await stack.up(contained(2, options))).calls).toEqual(calls);
    expect(stack.ids).toEqual(["box-2", "inside-2"]);
  });

  test("keep a resource whose deletedWith target is protected", async () => {
    const stack = await deployed(contained(1, { protect: true }));
    expect((await stack.destroy()).codes).toEqual(["engine/protected"]);
    expect(stack.ids).toEqual(["box-1", "inside-1"]);
  });

  test("do not take a leftover of the deletedWith target for the target", async () => {
    const stack = await deployed(contained(1));
    stack.cloud.faults.set("delete box-1", "error");
    await stack.up(contained(2));
    stack.cloud.faults.clear();
    expect((await stack.up((p) => p.item("box", { key: 2 }))).calls.sort()).toEqual([
      "delete box-1",
      "delete inside-2",
    ]);
  });

  test("pass retainOnDelete, deletedWith and protect down to children, which may overrule", async () => {
    const stack = await deployed(async (p) => {
      const box = await p.item("box");
      const parent = await p.group("group", { retainOnDelete: true, protect: true, deletedWith: box.urn });
      await p.item("heir", {}, { parent });
      await p.item("rebel", {}, { parent, retainOnDelete: false, protect: false });
    });
    expect(stack.get("heir")).toMatchObject({ retainOnDelete: true, protect: true, deletedWith: urnOf("box") });
    expect(stack.get("rebel")).toMatchObject({ retainOnDelete: false, protect: false });
  });
});

describe("deleting before replacing", () => {
  const network =
    (key: number, app: Options = {}) =>
    async (p: Sdk) => {
      const net = await p.item("net", { key }, { deleteBeforeReplace: true });
      const replaced = await p.item("app", {}, { from: { key: net }, ...app });
      await p.item("route", {}, { from: { key: replaced } });
      await p.item("watcher", {}, { from: { value: net } });
    };

  test("takes along the dependents that must be replaced, and no others", async () => {
    const stack = await deployed(network(1));
    const preview = await stack.preview(network(2));
    const { calls, step, steps } = await stack.up(network(2));
    expect(calls).toEqual([
      "delete route-1",
      "delete app-1",
      "delete net-1",
      "create net",
      "create app",
      "create route",
      "update watcher-1",
    ]);
    expect(step("replace", "app").reasons).toEqual([{ kind: "dependency", urn: urnOf("net"), paths: ["key"] }]);
    expect(preview.steps).toEqual(steps);
  });

  test.each<[string, Options, boolean]>([
    ["replaceOnChanges", { replaceOnChanges: ["value"] }, true],
    ["replaceWith", { replaceWith: [urnOf("net")] }, true],
    ["ignoreChanges", { replaceOnChanges: ["value"], ignoreChanges: ["value"] }, false],
  ])("heeds a dependent's %s", async (_name, options, goesFirst) => {
    const program = (key: number) => async (p: Sdk) =>
      p.item("app", {}, { from: { value: await p.item("net", { key }, { deleteBeforeReplace: true }) }, ...options });
    const { calls } = await (await deployed(program(1))).up(program(2));
    expect(calls).toEqual(
      goesFirst ? ["delete app-1", "delete net-1", "create net", "create app"] : ["delete net-1", "create net"],
    );
  });

  test("deletes a shared dependent once, before both of what it depends on", async () => {
    const program = (key: number) => async (p: Sdk) => {
      const [left, right] = await Promise.all(
        ["left", "right"].map((name) => p.item(name, { key }, { deleteBeforeReplace: true })),
      );
      await p.item("both", {}, { from: { value: left, other: right }, replaceOnChanges: ["*"] });
    };
    const { calls } = await (await deployed(program(1))).up(program(2));
    expect([calls[0], calls.at(-1), calls.length]).toEqual(["delete both-1", "create both", 6]);
  });

  test("is finished by the next update after a failed create, with no second delete", async () => {
    const stack = await deployed(network(1));
    stack.cloud.faults.set("create net", "error");
    await stack.up(network(2));
    expect(stack.get("app").pendingReplacement).toBe(true);
    stack.cloud.faults.clear();
    expect((await stack.up(network(1))).calls).toEqual([
      "create net",
      "create app",
      "create route",
      "update watcher-1",
    ]);
    expect(stack.ids).toEqual([...stack.cloud.objects.keys()].sort());
  });

  test("forgets a deleted dependent that the program no longer has", async () => {
    const stack = await deployed(network(1));
    const { calls } = await stack.up((p) => p.item("net", { key: 2 }, { deleteBeforeReplace: true }));
    expect(calls).toEqual(["delete route-1", "delete app-1", "delete net-1", "create net", "delete watcher-1"]);
    expect(stack.ids).toEqual(["net-2"]);
  });

  test("touches nothing when a dependent is protected", async () => {
    const stack = await deployed(network(1, { protect: true }));
    expect(await stack.up(network(2, { protect: true }))).toMatchObject({ codes: ["engine/protected"], calls: [] });
  });
});

describe("protect", () => {
  test("refuses a replacement before the resource or its dependents are touched", async () => {
    const program =
      (key: number, protect = true) =>
      async (p: Sdk) =>
        p.item("b", { key }, { dependsOn: [await p.item("a", { key }, { protect })] });
    const stack = await deployed(program(1));
    expect(await stack.up(program(2))).toMatchObject({ outcome: "failed", codes: ["engine/protected"], calls: [] });
    expect(await stack.preview(program(2))).toMatchObject({ outcome: "failed", changes: { replace: 2 } });
    expect((await stack.up(program(2, false))).outcome).toBe("succeeded");
  });

  test.each([
    [{}, "failed"],
    [{ excludeProtected: true }, "succeeded"],
  ])("keeps the resource and what it needs, and lets the rest go, with %j", async (flags, outcome) => {
    const stack = await deployed(async (p) => {
      await p.item("other");
      await p.item("db", {}, { protect: true, dependsOn: [await p.item("net")] });
    });
    expect(await stack.destroy(flags)).toMatchObject({ outcome, calls: ["delete other-1"] });
    expect(stack.ids).toEqual(["db-1", "net-1"]);
  });
});
