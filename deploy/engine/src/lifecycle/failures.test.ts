import { setImmediate as nextTurn } from "node:timers/promises";
import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { UserError } from "../../../../base/support/src/error-codes.js";
import { deferred } from "../run/control.js";
import { runnerOf, type Sdk, type TestProgram } from "../test-support/program.js";
import { deployed, TestStack, urnOf } from "../test-support/stack.js";

const items =
  (...names: string[]) =>
  (p: Sdk) =>
    Promise.all(names.map((name) => p.item(name)));

describe("a failed step", () => {
  test("lets the others finish and be saved, starts no more, and leaves nothing pending", async () => {
    const stack = new TestStack();
    const [bad, slow] = [stack.cloud.hold("create bad"), stack.cloud.hold("create slow")];
    stack.cloud.faults.set("create bad", "error");
    void Promise.all([bad.reached, slow.reached]).then(() => bad.release());
    const result = await stack.up(items("bad", "slow", "queued"), {
      parallel: 2,
      onEvent: ({ type }) => type === "step-failed" && slow.release(),
    });
    expect(result.errors).toMatchObject([{ urn: urnOf("bad"), message: "create bad was told to fail" }]);
    expect([result.outcome, stack.ids, stack.pending]).toEqual(["failed", ["slow-1"], []]);
  });

  test("does not make a failure of a delete whose provider was still starting", async () => {
    const stack = await deployed(async (p) => {
      await p.item("bad");
      await p.item("healthy", {}, { version: "2.0.0" });
    });
    stack.cloud.faults.set("delete bad-1", "error");
    const [launch, failure] = [stack.cloud.launchProvider.bind(stack.cloud), deferred()];
    stack.cloud.launchProvider = async (spec) => {
      if (spec.version) await failure.promise;
      return launch(spec);
    };
    const { events } = await stack.destroy({ onEvent: ({ type }) => type === "step-failed" && failure.resolve() });
    const endings = events.filter(({ type }) => type === "step-failed" || type === "step-skipped");
    expect(endings).toMatchObject([
      { type: "step-failed", step: { urn: urnOf("bad") } },
      { type: "step-skipped", step: { urn: urnOf("healthy") } },
    ]);
    expect([stack.ids, stack.pending]).toEqual([["bad-1", "healthy-1"], []]);
  });

  test("with continueOnError holds back its dependents, what they used, and what the program may not have got to", async () => {
    const program = (key: number) => async (p: Sdk) => {
      const net = await p.item("net", { key });
      const bad = await p.item("bad", {}, { from: { value: net } });
      p.exports = { results: [bad.result, (await p.item("skipped", { key }, { dependsOn: [bad] })).result] };
      await p.item("free", { value: key });
      if (key === 1) await p.item("dropped");
    };
    const stack = await deployed(program(1));
    stack.cloud.faults.set("update bad-1", "error");
    const result = await stack.up(program(2), { continueOnError: true });
    expect(result).toMatchObject({ outcome: "failed", outputs: { results: ["fail", "skip"] } });
    expect(stack.ids).toEqual(["bad-1", "dropped-1", "free-1", "net-1!", "net-2", "skipped-1"]);
  });

  test("that made its object is saved, and finished by the next update", async () => {
    const stack = new TestStack();
    stack.cloud.faults.set("create a", "partial");
    expect((await stack.up(items("a"))).codes).toEqual(["provider/not-ready"]);
    expect(stack.get("a")).toMatchObject({ id: "a-1", initErrors: ["not ready"] });
    expect((await stack.up(items("a"))).calls).toEqual(["update a-1"]);
    expect((await stack.up(items("a"))).calls).toEqual([]);
  });

  test("that partly updated keeps the old inputs with the new outputs", async () => {
    const stack = await deployed((p) => p.item("a", { value: 1 }));
    stack.cloud.faults.set("update a-1", "partial");
    await stack.up((p) => p.item("a", { value: 2 }));
    expect(stack.get("a")).toMatchObject({ inputs: { value: 1 }, outputs: { value: 2 } });
  });

  test("that was to delete a replaced resource is tried again", async () => {
    const stack = await deployed(items("a"));
    const program = (p: Sdk) => p.item("a", { key: 2 });
    stack.cloud.faults.set("delete a-1", "error");
    await stack.up(program);
    expect(stack.ids).toEqual(["a-1!", "a-2"]);
    stack.cloud.faults.clear();
    expect((await stack.up(program)).calls).toEqual(["delete a-1"]);
  });

  test("saves an object whose provider left an output unknown", async () => {
    const stack = new TestStack();
    stack.cloud.overrides = { create: () => ({ id: "x", properties: { ip: UNKNOWN, port: 1 } }) };
    expect((await stack.up(items("a"))).errorText).toContain("left these outputs unknown: ip");
    expect(stack.get("a")).toMatchObject({ id: "x", outputs: { port: 1 } });
  });
});

test.each<[string, TestProgram, string]>([
  ["throws", () => Promise.reject(new Error("on purpose")), "program/failed"],
  ["has invalid inputs", (p) => p.item("b", { invalid: true }), "engine/invalid-inputs"],
  ["needs a missing plugin", (p) => p.item("b", {}, { type: "missing:index:Item" }), "provider/failed"],
  ["swallows a bad registration", (p) => p.item("b", {}, { ignoreChanges: ["a["] }).catch(() => {}), "value/bad-path"],
])("a program that %s deletes nothing, and keeps the stack's outputs", async (_name, rest, code) => {
  const stack = await deployed(async (p) => {
    await items("a", "b")(p);
    p.exports = { url: "u" };
  });
  const result = await stack.up(async (p) => {
    await p.item("a", { key: "new" });
    await rest(p);
  });
  expect(result).toMatchObject({ outcome: "failed", codes: [code], calls: ["create a"], outputs: { url: "u" } });
  expect(stack.ids).toEqual(["a-1!", "a-2", "b-1"]);
});

test("a program that fails after it has said that it is done deletes nothing", async () => {
  const stack = await deployed(items("a"));
  const program = async (context) => ({
    ...(await runnerOf(() => {})(context)),
    ok: false,
    message: "A promise leaked.",
  });
  expect(await stack.run({ program })).toMatchObject({ codes: ["program/failed"], calls: [] });
});

test("a component's plugin that a failed run ends is not reported as a crash", async () => {
  const stack = new TestStack();
  const constructing = deferred<void>();
  stack.cloud.overrides = {
    configure: () => ({ acceptSecrets: true }),
    async construct() {
      constructing.resolve();
      await new Promise<void>((resolve) => (stack.cloud.onStop = resolve));
      throw new RpcError(RpcCode.unavailable, "the provider died");
    },
  };
  const program = (p) =>
    Promise.all([
      p.register("box", {}, { type: "lab:index:Box", remote: true }),
      constructing.promise.then(() => p.item("b", { invalid: true })),
    ]);
  expect((await stack.up(program)).codes).toEqual(["engine/invalid-inputs"]);
});

describe("an interrupted create", () => {
  async function interrupted() {
    const stack = await deployed(items("old"));
    stack.cloud.faults.set("create a", "crash");
    await stack.up(items("old", "a"));
    stack.cloud.faults.clear();
    expect(stack.pending).toEqual(["creating a"]);
    return stack;
  }

  test("is named by the next update or destroy, and not repeated", async () => {
    const stack = await interrupted();
    for (const result of [await stack.up(items("old", "a")), await stack.destroy()]) {
      expect(result).toMatchObject({ codes: ["engine/pending-creates"], calls: [] });
      expect(result.errorText).toMatch(/::a\n.*--import-pending-creates.*--clear-pending-creates/s);
    }
    expect((await stack.refresh()).warnings).toEqual(["engine/pending-creates"]);
    expect(stack.pending).toEqual(["creating a"]);
  });

  test("does not block an update of other targets, unless that comes to it", async () => {
    const stack = await interrupted();
    const program = async (p: Sdk) => p.item("a", {}, { dependsOn: [await p.item("old", { value: 2 })] });
    expect(await stack.up(program, { targets: [urnOf("old")] })).toMatchObject({
      outcome: "succeeded",
      calls: ["update old-1"],
    });
    const result = await stack.up(program, { targets: [urnOf("old")], targetDependents: true });
    expect(result).toMatchObject({ codes: ["engine/pending-creates"], calls: [] });
  });

  test("is adopted by its ID, but not by a wrong one", async () => {
    const stack = await interrupted();
    const adopt = (id: string, urn = urnOf("a")) =>
      stack.refresh({ importPendingCreates: [{ urn, id }], clearPendingCreates: true });
    expect((await adopt("wrong")).codes).toEqual(["engine/not-found"]);
    expect((await adopt("a-1", urnOf("old"))).codes).toEqual(["engine/unknown-urn"]);
    expect(stack.pending).toEqual(["creating a"]);
    await adopt("a-1");
    expect([stack.pending, stack.ids]).toEqual([[], ["a-1", "old-1"]]);
    expect((await stack.up(items("old", "a"))).calls).toEqual([]);
  });

  test("is forgotten on request", async () => {
    const stack = await interrupted();
    await stack.refresh({ clearPendingCreates: true });
    expect((await stack.up(items("old", "a"))).calls).toEqual(["create a"]);
  });

  test.each([
    ["is read, and its object made again", {}, ["create a"], []],
    ["only warns when the provider cannot read", { "read a-1": "error" }, [], ["engine/pending-operation"]],
  ] as const)("differs from an interrupted delete, which %s", async (_name, faults, calls, warnings) => {
    const stack = await deployed(items("a"));
    stack.cloud.faultOf = () => "crash";
    await stack.destroy();
    stack.cloud.faultOf = () => undefined;
    for (const [call, fault] of Object.entries(faults)) stack.cloud.faults.set(call, fault);
    expect(await stack.up(items("a"))).toMatchObject({ outcome: "succeeded", calls, warnings });
    expect(stack.pending).toEqual([]);
  });
});

describe("cancelling", () => {
  test.each([
    ["signal", ["a-1", "old-1"], []],
    ["killSignal", ["old-1"], ["creating a"]],
  ])("by %s starts nothing new and deletes nothing", async (which, ids, pending) => {
    const stack = await deployed(items("old"));
    const cancel = new AbortController();
    const { reached, release } = stack.cloud.hold("create a");
    void reached.then(async () => {
      cancel.abort();
      await nextTurn();
      if (which === "signal") release();
    });
    const result = await stack.up(items("a", "b"), { [which]: cancel.signal, parallel: 1 });
    expect(result).toMatchObject({ outcome: "cancelled", errors: [], calls: ["create a"] });
    expect([stack.ids, stack.pending, result.events.at(-1)?.type]).toEqual([ids, pending, "summary"]);
  });

  test("before the start does nothing", async () => {
    const stack = await deployed(items("a"));
    expect(await stack.destroy({ signal: AbortSignal.abort() })).toMatchObject({ outcome: "cancelled", calls: [] });
  });
});

describe("the journal", () => {
  test("has a create durable before the provider is called, and its result before the program hears", async () => {
    const stack = new TestStack();
    const lastDurable = () => stack.journal[stack.durable - 1];
    const seen: unknown[] = [];
    stack.cloud.onChange = () => void seen.push(lastDurable());
    await stack.up(async (p) => {
      await p.item("a");
      seen.push(lastDurable());
    });
    expect(seen).toMatchObject([
      { kind: "begin", type: "creating" },
      { kind: "add", resource: { id: "a-1" } },
    ]);
  });

  test("stays empty when nothing changes", async () => {
    const program = async (p: Sdk) => {
      p.exports = (await p.item("a", { list: [1] }, { parent: await p.group("g"), ignoreChanges: ["x"] })).outputs;
      await p.read("found", "a-1", undefined, { list: [1] });
    };
    const stack = await deployed(program);
    const before = stack.snapshot;
    expect((await stack.up(program, { refresh: true })).snapshot).toBe(before);
    expect(stack.journal).toEqual([]);
  });

  test("that cannot be written stops the run before the provider is called", async () => {
    const journal = { note() {}, record: () => Promise.reject(new Error("ENOSPC")) };
    const result = await new TestStack().up(items("a", "b"), { journal, continueOnError: true });
    expect(result).toMatchObject({ outcome: "failed", calls: [] });
    expect(result.errorText).toContain("could not be saved: ENOSPC");
  });

  test("and the providers wait for `ready`, though checks go ahead", async () => {
    const stack = new TestStack();
    const checked = deferred();
    stack.cloud.overrides = { check: ({ news }) => (checked.resolve(), { inputs: news }) };
    const ready = checked.promise
      .then(() => nextTurn())
      .then(() => Promise.reject(new UserError("Bad types.", { code: "types" })));
    const told = [];
    const program = async (p: Sdk) => void (await p.item("a", {}, { parent: await p.group("g") }));
    const result = await stack.up(program, { ready, onEvent: ({ type }) => told.push(type) });
    expect(result).toMatchObject({ codes: ["types"], calls: [], hasChanges: false });
    expect(stack.journal).toEqual([]);
    expect(told).toEqual(["diagnostic", "summary"]);
  });
});

test("a damaged state is refused", async () => {
  const stack = await deployed(items("a"));
  const snapshot = { ...stack.snapshot, resources: stack.snapshot.resources.toReversed() };
  expect(await stack.destroy({ snapshot })).toMatchObject({ codes: ["engine/invalid-state"], calls: [] });
});

test("a listener that throws loses no resource", async () => {
  const stack = new TestStack();
  const onEvent = (event) => {
    if (event.type === "step-start" && event.step.urn === urnOf("a")) throw new Error("display bug");
  };
  await expect(stack.up(items("a"), { onEvent })).rejects.toThrow("display bug");
  expect(stack.journal.at(-1)).toMatchObject({ kind: "add", resource: { id: "a-1" } });
});
