import { inspect } from "node:util";
import { Secret, UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import * as purlin from "../index.js";
import { deploy, Item, urn } from "../test-support/deploy.js";

const { all, concat, interpolate, jsonParse, jsonStringify, output, secret } = purlin;

test("setting isSecret makes an Output secret or plain", async () => {
  const marked = (given, isSecret) => purlin.isSecret(Object.assign(given, { isSecret: Promise.resolve(isSecret) }));
  const results = [marked(output(1), true), marked(output(1), false), marked(secret(1), false)];
  expect(await Promise.all(results)).toEqual([true, false, false]);
});

describe("values", () => {
  test.each([
    ["nested promises and Outputs", () => output({ a: [Promise.resolve(output(1))], b: null }), { a: [1], b: null }],
    ["all of an array", () => all([1, output("two")]), [1, "two"]],
    ["all of an object", () => all({ a: Promise.resolve(1) }), { a: 1 }],
    ["an async apply", () => output(1).apply(async (n) => output(n + 1)), 2],
    ["a lifted property", () => output({ a: { b: ["x"] } }).a.b[0], "x"],
    ["a lifted length", () => output("four").length, 4],
    ["a property of a missing value", () => output<any>({}).a.b, undefined],
    ["interpolate", () => interpolate`${output("a")}-${1}-${undefined}-${[1, 2]}`, "a-1-undefined-1,2"],
    ["concat", () => concat("a", output("b"), Promise.resolve(1)), "ab1"],
    ["jsonStringify of a date", () => jsonStringify({ at: new Date(0) }), '{"at":"1970-01-01T00:00:00.000Z"}'],
    ["jsonParse", () => jsonParse(output('{"a":1}')).a, 1],
    ["a Map, whole", () => output({ m: new Map([["a", 1]]) }).apply(({ m }: any) => m.get("a")), 1],
    ["a key named __proto__", () => jsonStringify(JSON.parse('{"__proto__":{"a":1}}')), '{"__proto__":{"a":1}}'],
    ["toObject", () => purlin.iterable.toObject([output(1)], (n) => [`k${n}`, output(n)]), { k1: 1 }],
    ["groupBy", () => purlin.iterable.groupBy([1, 2, 3], (n) => [`${n % 2}`, n]), { 0: [2], 1: [1, 3] }],
  ])("%s", async (_name, make, expected) => {
    expect(await (make() as any).promise()).toEqual(expected);
  });

  test("a chain of 100,000 applies needs no deep stack", async () => {
    let last = output(0);
    for (let index = 0; index < 100_000; index++) last = last.apply((n) => n + 1);
    expect(await last.promise()).toBe(100_000);
  });

  test("an Output is not a promise, and prints without its value", async () => {
    const hidden = secret("pw");
    expect(await Promise.resolve(hidden)).toBe(hidden);
    expect(inspect({ hidden }, { depth: 9 })).not.toContain("pw");
    expect(hidden).toBeInstanceOf(purlin.Output);
  });

  test("a deferred Output takes its source's value, secrecy and dependencies, once", async () => {
    const run = await deploy(() => {
      const [later, resolve] = purlin.deferredOutput<string>();
      new Item("user", { value: later });
      resolve(secret(new Item("source").computed));
      expect(() => resolve(output("again"))).toThrow("already been resolved");
    });
    expect(run.errors).toEqual([]);
    expect(run.requests.user).toMatchObject({
      object: { value: new Secret("source-computed") },
      dependencies: [urn("source")],
    });
  });

  test("get() gives the value only inside a dynamic provider", async () => {
    const value = output({ a: 1 });
    await value.promise();
    expect(() => value.get()).toThrow("Use `apply`");
    const flag = Symbol.for("purlin.inDynamicProvider");
    const before = globalThis[flag];
    globalThis[flag] = () => true;
    try {
      expect(value.get()).toEqual({ a: 1 });
    } finally {
      globalThis[flag] = before;
    }
  });
});

describe("secrets", () => {
  test.each([
    ["apply", () => secret("pw").apply((text) => text.length)],
    ["all", () => all(["a", secret("pw")])],
    ["interpolate", () => interpolate`a${secret("pw")}`],
    ["concat", () => concat("a", secret("pw"))],
    ["jsonStringify", () => jsonStringify({ a: [secret("pw")] })],
    ["jsonParse", () => jsonParse(secret("{}"))],
    ["a lifted property", () => secret({ a: 1 }).a],
    ["an apply that returns one", () => output("plain").apply(() => secret("pw"))],
    ["an async apply that returns one", () => output("plain").apply(async () => secret("pw"))],
    ["a promise of one", () => output(Promise.resolve({ a: secret("pw") }))],
  ])("stay secret through %s", async (_name, make) => {
    expect(await purlin.isSecret(make() as any)).toBe(true);
  });

  test("unsecret removes the mark", async () => {
    expect(await purlin.isSecret(purlin.unsecret(secret("pw")))).toBe(false);
  });

  test("jsonParse does not quote a secret that it cannot parse", async () => {
    const run = await deploy(() => void jsonParse(secret("hunter2")));
    expect(run.errors).toEqual([expect.stringContaining("not valid JSON")]);
    expect(run.errors[0]).not.toContain("hunter2");
  });
});

describe("unknowns", () => {
  test("apply is skipped, while known parts of a value can still be lifted", async () => {
    const run = await deploy(
      () => {
        const source = new Item("source", { value: "given" });
        const both = all({ known: source.value, later: source.computed });
        const skipped = source.computed.apply(() => expect.unreachable());
        new Item("user", { skipped, known: both.known, later: both.later, whole: both });
      },
      { dryRun: true },
    );
    expect(run.errors).toEqual([]);
    expect(run.requests.user.object).toEqual({ skipped: UNKNOWN, known: "given", later: UNKNOWN, whole: UNKNOWN });
    expect(run.requests.user.propertyDependencies.skipped.urns).toEqual([urn("source")]);
  });
});

describe("turning an Output into text", () => {
  const mistakes = [
    ["a template", (host) => `${host}:443`],
    ["concatenation", (host) => "x" + host],
    ["JSON.stringify", (host) => JSON.stringify({ h: host })],
    ["join", (host) => [host].join(",")],
  ] as const;

  test.each(mistakes)("by %s fails with the line, and deploys nothing from it", async (_name, misuse) => {
    const run = await deploy(() => {
      new Item("user", { value: misuse(new Item("site").computed) });
    });
    expect(run.succeeded).toBe(false);
    expect(run.errors).toEqual([expect.stringMatching(/^An Output was turned into.*\n.*\n.*output\.test\.ts:\d+/)]);
    expect(run.requests).not.toHaveProperty("user");
  });

  test("is one warning for each line under purlin:outputToString", async () => {
    const program = () => [1, 2].forEach((n) => new Item(`user${n}`, { value: mistakes[0][1](output("a")) }));
    const run = await deploy(program, { config: { "purlin:outputToString": "warn" } });
    expect(run.succeeded).toBe(true);
    expect(run.logs).toMatchObject([{ severity: "warning", message: expect.stringContaining("output.test.ts") }]);
  });
});

describe("errors", () => {
  const fail = () => {
    throw new Error("bad");
  };

  test("one in an apply fails the run, and is shown once with its line", async () => {
    const run = await deploy(() => {
      const broken = new Item("db").id.apply(fail);
      new Item("first", { value: broken });
      new Item("second", { value: all([broken, "x"]) });
      return { broken };
    });
    expect(run.succeeded).toBe(false);
    expect(run.logs).toMatchObject([
      { severity: "error", message: expect.stringMatching(/^bad\n.*output\.test\.ts:/) },
    ]);
    expect(Object.keys(run.requests)).toEqual(["proj-dev", "db"]);
  });

  test("one in an apply that nothing uses fails the run too", async () => {
    const run = await deploy(
      () => void output(1).apply(async () => new Promise((done) => setTimeout(done)).then(fail)),
    );
    expect(run.errors).toEqual([expect.stringMatching(/^bad/)]);
  });

  test("recover handles one, even beside a value that comes later", async () => {
    const run = await deploy(() => {
      const slow = new Promise((resolve) => setTimeout(resolve, 20));
      return {
        value: purlin.recover<any>(all([output(1).apply(fail), slow]), (error) => `saved from ${error.message}`),
      };
    });
    expect(run).toMatchObject({ succeeded: true, outputs: { value: "saved from bad" } });
  });

  test("a circular value names its path", () => {
    const loop: any = { list: [] };
    loop.list.push({ up: loop });
    expect(() => output(loop)).toThrow('"list[0].up" refers back to the whole value');
  });
});
