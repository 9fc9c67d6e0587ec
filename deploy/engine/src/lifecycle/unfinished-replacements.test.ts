import { UNKNOWN } from "@purlin/protocol/values";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { NAMED } from "../test-support/named-objects.js";
import type { Options, Sdk, TestProgram } from "../test-support/program.js";
import { deployed, urnOf, type Flags } from "../test-support/stack.js";

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());
const later = () => vi.setSystemTime(Date.now() + 60_000);
const thenFail = (program: TestProgram) => async (p: Sdk) => {
  await program(p);
  throw new Error("on purpose");
};

const network =
  (key: number, options: Options = {}, appInputs = {}) =>
  async (p: Sdk) =>
    p.item("app", appInputs, { from: { key: await p.item("net", { key }, options) } });
const FIRST = { deleteBeforeReplace: true };

describe("a delete ahead of a replacement", () => {
  test.each<[string, TestProgram]>([
    ["the program throws", thenFail((p) => p.item("net", { key: 2 }, FIRST))],
    ["a dependent's inputs are not valid", network(2, FIRST, { invalid: true })],
  ])("does not begin when %s in the preview", async (_name, program) => {
    const stack = await deployed(network(1));
    const { preview } = await stack.preview(program);
    const result = await stack.up(program, { foresee: async () => preview });
    expect(result).toMatchObject({ calls: [], codes: ["engine/preview-failed"] });
  });

  test("does not begin when the program has told of its error", async () => {
    const stack = await deployed(network(1));
    const program = async (p: Sdk) => {
      await p.context.engine.log({ severity: "error", message: "It threw." });
      await network(2, FIRST)(p);
    };
    expect(await stack.up(program)).toMatchObject({ outcome: "failed", calls: [] });
  });

  test("is counted as a delete when nothing takes its place", async () => {
    const stack = await deployed(network(1));
    stack.cloud.faults.set("create net", "error");
    expect((await stack.up(network(2, FIRST))).changes).toEqual({ same: 1, delete: 2 });
  });
});

describe.each<[string, Flags]>([
  ["--target", { targets: [urnOf("net")] }],
  ["--exclude", { excludes: [urnOf("app")] }],
])("a dependent that %s leaves out", (_name, flags) => {
  test("keeps the original that it uses, which then goes after it", async () => {
    const stack = await deployed(network(1));
    expect(await stack.up(network(2), flags)).toMatchObject({
      calls: ["create net"],
      warnings: ["engine/still-needed"],
    });

    const hold = stack.cloud.hold("delete app-1");
    const updating = stack.up(network(2));
    await hold.reached;
    expect(stack.cloud.calls).not.toContain("delete net-1");
    hold.release();
    expect((await updating).calls).toEqual(["create app", "delete app-1", "delete net-1"]);
  });

  test("is not deleted from under a program that has declared it already", async () => {
    const stack = await deployed(network(1));
    const program = (p: Sdk) => p.item("app").then(() => p.item("net", { key: 2 }, FIRST));
    expect(await stack.up(program, flags)).toMatchObject({ calls: [], codes: ["engine/excluded-delete"] });
  });

  test("cannot be given to --replace", async () => {
    const result = await (await deployed(network(1))).up(network(1), { ...flags, replace: [urnOf("app")] });
    expect(result.codes).toEqual(["engine/untargeted-replace"]);
  });
});

describe("replaceWith", () => {
  const machine = (key: number) => (p: Sdk) => p.item("vm", { key });
  const both = (key: number) => async (p: Sdk) => p.item("setup", {}, { replaceWith: [(await machine(key)(p)).urn] });

  test.each<[string, TestProgram, Flags]>([
    ["failed", thenFail(machine(2)), {}],
    ["left it out", both(2), { targets: [urnOf("vm")] }],
  ])("holds after a run that %s", async (_name, program, flags) => {
    const stack = await deployed(both(1));
    later();
    await stack.up(program, flags);
    expect((await stack.up(both(2))).calls).toEqual(["create setup", "delete setup-1", "delete vm-1"]);
    expect((await stack.up(both(2))).calls).toEqual([]);
  });
});

describe("an original that was left to delete", () => {
  const files =
    (paths: Record<string, string>, options: Options = {}) =>
    async (p: Sdk) => {
      for (const [name, path] of Object.entries(paths)) await p.item(name, { path }, { type: NAMED, ...options });
    };

  test.each([{}, FIRST])("is taken back by a program that returns to it, with %j", async (options) => {
    const stack = await deployed(files({ file: "a" }));
    await stack.up(thenFail(files({ file: "b" })));
    expect(await stack.up(files({ file: "a" }, options))).toMatchObject({ errors: [], calls: ["delete home/b"] });
    expect([stack.ids, (await stack.up(files({ file: "a" }, options))).steps]).toEqual([["a"], []]);
  });

  test("goes before another resource takes its name", async () => {
    const stack = await deployed(files({ first: "a", second: "b" }));
    await stack.up(thenFail(files({ second: "c" })));
    const { calls } = await stack.up(files({ first: "b", second: "c" }));
    expect(calls).toEqual(["delete home/b", "create first", "delete home/a"]);
  });
});

test("a stack output that a left-out create makes unknown keeps its value", async () => {
  const stack = await deployed((p) => (p.exports = { db: "one", settings: { host: "one", port: 1 } }));
  const { outputs } = await stack.up((p) => (p.exports = { db: UNKNOWN, settings: { host: UNKNOWN, port: 2 } }));
  expect(outputs).toEqual({ db: "one", settings: { host: "one", port: 2 } });
});
