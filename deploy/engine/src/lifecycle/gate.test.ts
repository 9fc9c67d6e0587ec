import { SKIPPED_APPLY_FUNCTION } from "@purlin/protocol/values";
import { replay } from "@purlin/state/snapshot";
import { describe, expect, test } from "vitest";
import { UserError } from "../../../../base/support/src/error-codes.js";
import { runnerOf, type Options, type Sdk, type TestProgram } from "../test-support/program.js";
import { deployed, urnOf, type Flags, type TestStack } from "../test-support/stack.js";

const nothing = () => {};
const item =
  (key: number, options: Options = {}) =>
  (p: Sdk) =>
    p.item("a", { key }, options);
const FIRST = { deleteBeforeReplace: true };
/** Replacing `net` deletes `app` before the program has declared that. */
const network =
  (key: number, options: Options = {}) =>
  async (p: Sdk) =>
    p.item("app", {}, { from: { key: await p.item("net", { key }, FIRST) }, ...options });

async function upAfterPreview(stack: TestStack, program: TestProgram, flags: Flags = {}) {
  const { preview } = await stack.preview(program, flags);
  return stack.up(program, { ...flags, foresee: async () => preview });
}

describe("a safeguard that arrives with the replacement", () => {
  test.each<[string, TestProgram, TestProgram, string[], string[]]>([
    ["retains", item(1), item(2, { retainOnDelete: true }), ["create a"], []],
    ["retains what would go first", item(1), item(2, { ...FIRST, retainOnDelete: true }), ["create a"], []],
    ["protects", item(1), item(2, { protect: true }), [], ["engine/protected"]],
    ["protects a dependent", network(1), network(2, { protect: true }), [], ["engine/protected"]],
    [
      "retains a dependent",
      network(1),
      network(2, { retainOnDelete: true }),
      ["delete net-1", "create net", "create app"],
      [],
    ],
  ])("%s", async (_name, before, after, calls, codes) => {
    expect(await upAfterPreview(await deployed(before), after)).toMatchObject({ calls, codes });
  });

  test("retains what an earlier update left to delete", async () => {
    const stack = await deployed(item(1));
    stack.cloud.faults.set("delete a-1", "error");
    await stack.up(item(2));
    expect([(await stack.up(item(2, { retainOnDelete: true }))).calls, stack.ids]).toEqual([[], ["a-2"]]);
  });

  test("counts in a destroy that runs the program", async () => {
    const stack = await deployed(item(1));
    const program = runnerOf(item(1, { protect: true }));
    expect(await stack.destroy({ program })).toMatchObject({ calls: [], codes: ["engine/protected"] });
  });
});

describe("--exclude", () => {
  test.each<[string, TestProgram]>([
    ["a delete", nothing],
    ["a replacement", item(2)],
    ["an early delete", item(2, FIRST)],
  ])("that matches nothing stops %s", async (_name, program) => {
    const stack = await deployed(item(1));
    for (const typo of [urnOf("aa"), "**::b*"]) {
      expect(await stack.up(program, { excludes: [typo] })).toMatchObject({ calls: [], codes: ["engine/unknown-urn"] });
    }
  });

  test("may name what the program declares after an early delete", async () => {
    const program = (p: Sdk) => item(2, FIRST)(p).then(() => p.item("new"));
    const { calls } = await upAfterPreview(await deployed(item(1)), program, { excludes: [urnOf("new")] });
    expect(calls).toEqual(["delete a-1", "create a"]);
  });

  test("keeps a dependent from making way", async () => {
    const result = await (await deployed(network(1))).up(network(2), { excludes: [urnOf("app")] });
    expect(result).toMatchObject({ calls: [], codes: ["engine/excluded-delete"] });
  });

  test("holds under the resource's old name", async () => {
    const renamed = (p: Sdk) => p.item("b", { key: 2 }, { aliasUrns: [urnOf("a")] });
    expect((await (await deployed(item(1))).up(renamed, { excludes: [urnOf("a")] })).calls).toEqual([]);
  });
});

describe("a program that was not seen whole", () => {
  const inApply = async (p: Sdk) => {
    if ((await p.item("source")).id) await p.item("a", { key: 1 });
    else await p.monitor.invoke({ tok: SKIPPED_APPLY_FUNCTION });
  };

  test.each<[string, Flags]>([
    ["a create that is not a target", { targets: [urnOf("a")] }],
    ["a failed step", { continueOnError: true }],
    ["a create that is left out", { excludes: [urnOf("source")] }],
  ])("after %s keeps what an apply may declare", async (_name, flags) => {
    const stack = await deployed(item(1));
    stack.cloud.faults.set("create source", "error");
    expect([(await stack.up(inApply, flags)).warnings, stack.ids]).toEqual([["engine/unseen"], ["a-1"]]);
  });

  test.each<[string, string[], Flags, string[]]>([
    ["an apply on the create that is left out", ["source"], {}, ["a-1"]],
    ["an apply on something else", ["other"], {}, []],
    ["nothing, and its SDK cannot tell", [], { hidesSkippedApplies: true }, ["a-1"]],
  ])("decides on a target after it has told of %s", async (_name, sources, flags, ids) => {
    const stack = await deployed(item(1));
    const args = { sources: sources.map((name) => urnOf(name)) };
    const program = (p: Sdk) => p.item("source").then(() => p.monitor.invoke({ tok: SKIPPED_APPLY_FUNCTION, args }));
    await stack.up(program, { targets: [urnOf("a")], ...flags });
    expect(stack.ids).toEqual(ids);
  });

  test("removes nothing when its host has a last word against it", async () => {
    const doubt = new UserError("Late.", { code: "host/late" });
    const program = ({ context }: Sdk) => context.holdDeletes(async () => context.doubt(doubt));
    expect(await (await deployed(item(1))).up(program)).toMatchObject({ calls: [], codes: ["host/late"] });
  });

  test("keeps what it registers on its way out", async () => {
    const stack = await deployed(item(1));
    const { calls } = await stack.up((p) => (p.onWayOut = () => item(1)(p)));
    expect([calls, stack.ids]).toEqual([[], ["a-1"]]);
  });

  test("fails, and deletes no more, when it registers during the deletes", async () => {
    const stack = await deployed(network(1));
    const hold = stack.cloud.hold("delete app-1");
    const late = (p: Sdk) => (p.onWayOut = () => hold.reached.then(() => p.item("net", { key: 1 })));
    const onEvent: Flags["onEvent"] = (event) => event.type === "diagnostic" && hold.release();
    expect((await stack.up(late, { onEvent })).codes).toEqual(["engine/late-registration"]);
    expect(stack.ids).toEqual(["net-1"]);
  });

  test.each<[TestProgram, object]>([
    [nothing, { codes: ["host/stale"] }],
    [item(2), { codes: ["host/stale"] }],
    [item(1), { codes: [], warnings: ["host/stale"] }],
  ])("by its host's own word removes nothing (%#)", async (program, expected) => {
    const doubted = (p: Sdk) => (p.context.doubt(new UserError("Stale.", { code: "host/stale" })), program(p));
    expect(await (await deployed(item(1))).up(doubted)).toMatchObject({ calls: [], ...expected });
  });
});

describe("a resource with deletedWith", () => {
  const boxed =
    (key: number, options: Options = {}) =>
    async (p: Sdk) => {
      const box = await p.item("box", { key }, options);
      await p.item("inside", {}, { deletedWith: box.urn });
    };

  test.each<[string, TestProgram, Flags]>([
    ["retained", boxed(1, { retainOnDelete: true }), {}],
    ["excluded", boxed(1), { excludes: [urnOf("box")] }],
    ["an empty component", async (p) => p.item("inside", {}, { deletedWith: (await p.group("box")).urn }), {}],
  ])("gets its own delete when the container is %s", async (_name, program, flags) => {
    expect((await (await deployed(program)).destroy(flags)).calls).toEqual(["delete inside-1"]);
  });

  test("gets its own delete when the container is only read", async () => {
    const stack = await deployed(nothing);
    stack.cloud.add("found", {});
    await stack.up(async (p) => p.item("inside", {}, { deletedWith: (await p.read("box", "found")).urn }));
    expect((await stack.destroy()).calls).toEqual(["delete inside-1"]);
  });

  test("stays, with a provider that depends on the container, until the container's delete succeeds", async () => {
    const stack = await deployed(async (p) => {
      const box = await p.item("box");
      const { reference } = await p.provider("in-box", {}, { dependsOn: [box] });
      await p.item("inside", {}, { deletedWith: box.urn, provider: reference });
    });
    stack.cloud.faults.set("delete box-1", "error");
    await stack.destroy();
    expect(stack.ids).toEqual(["box-1", "inside-1"]);
    stack.cloud.faults.clear();
    expect([(await stack.destroy()).calls, stack.snapshot.resources]).toEqual([["delete box-1"], []]);
  });

  test("leaves the state no later than its container", async () => {
    const stack = await deployed(boxed(1));
    const base = stack.snapshot;
    await stack.destroy();
    const idsAfter = (length: number) => replay(base, stack.journal.slice(0, length)).resources.map(({ id }) => id);
    const withoutBox = [...stack.journal.keys()].map(idsAfter).find((ids) => !ids.includes("box-1"));
    expect(withoutBox).not.toContain("inside-1");
  });

  test("keeps its replaced container until it has been replaced too", async () => {
    const stack = await deployed(boxed(1));
    stack.snapshot = {
      ...stack.snapshot,
      resources: stack.snapshot.resources.map((state) => ({ ...state, created: "2020-01-01T00:00:00Z" })),
    };
    expect((await stack.up(boxed(2), { targets: [urnOf("box")] })).calls).toEqual(["create box"]);
    expect((await stack.up(boxed(2))).calls).toEqual(["create inside", "delete box-1"]);
  });
});

describe("an approved preview", () => {
  test.each<[string, TestProgram, TestProgram, boolean]>([
    ["no change does not allow a delete", item(1), nothing, false],
    ["no change does not allow a replacement", item(1), item(2), false],
    ["a replacement does not allow a delete", item(2), nothing, false],
    ["a replacement does not allow the delete to come first", item(2), item(2, FIRST), false],
    ["a retained replacement does not allow a delete", item(2, { retainOnDelete: true }), item(2), false],
    ["a replacement allows it", item(2), item(3), true],
    ["a delete allows a replacement", nothing, item(2, FIRST), true],
  ])("of %s", async (_name, shown, actual, isAllowed) => {
    const stack = await deployed(item(1));
    const { codes, calls } = await stack.up(actual, { approved: (await stack.preview(shown)).preview });
    expect([codes, calls.length]).toEqual(isAllowed ? [[], 2] : [["engine/not-approved"], 0]);
  });

  test("holds a destroy and a refresh to what it showed", async () => {
    const stack = await deployed(item(1));
    const { preview: approved } = await stack.refresh({ dryRun: true });
    expect(await stack.destroy({ approved })).toMatchObject({ calls: [], codes: ["engine/not-approved"] });
    stack.cloud.remove("a-1");
    expect([(await stack.refresh({ approved })).codes, stack.ids]).toEqual([["engine/not-approved"], ["a-1"]]);
  });
});

test.each([
  { unknownFields: { snippetID: "1" } },
  { extensionRef: "unlisted" },
  { outputs: { data: { "4dabf18193072939515e22adb298388d": "803fd3297a5875dc03ca845dda5d2a98", value: "/w==" } } },
])("a stack with %j is refused before anything is done", async (feature) => {
  const stack = await deployed(item(1));
  const resources = stack.snapshot.resources.map((state) => (state.id === "a-1" ? { ...state, ...feature } : state));
  stack.snapshot = { ...stack.snapshot, resources };
  for (const run of [() => stack.up(nothing), () => stack.destroy(), () => stack.refresh()]) {
    expect([(await run()).codes, stack.cloud.requests]).toEqual([["engine/unsupported-feature"], []]);
  }
});

test("a slow delete holds up only what it depends on", async () => {
  const stack = await deployed(async (p) => {
    for (const name of ["slow", "quick"]) await p.item(name, {}, { dependsOn: [await p.item(`${name}-base`)] });
  });
  const [slow, quickBase] = [stack.cloud.hold("delete slow-1"), stack.cloud.hold("delete quick-base-1")];
  const destroying = stack.destroy();
  await quickBase.reached;
  expect(stack.cloud.calls).not.toContain("delete slow-base-1");
  for (const hold of [slow, quickBase]) hold.release();
  expect((await destroying).outcome).toBe("succeeded");
});
