import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Secret, type PropertyMap } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import type { Options, Sdk, TestProgram } from "../test-support/program.js";
import { deployed, urnOf } from "../test-support/stack.js";
import { parsePlan, serializePlan } from "./format.js";

const fixture = readFileSync(join(__dirname, "fixtures/plan-v1.json"), "utf8");

const before = (p: Sdk) => Promise.all(["replaced", "updated", "kept", "dropped"].map((name) => p.item(name)));

/** What the fixture plans, with each resource's inputs and options open to change. */
function after(edits: Record<string, [PropertyMap, Options?] | null> = {}): TestProgram {
  return async (p) => {
    const item = (name: string, inputs: PropertyMap, options?: Options) =>
      edits[name] === null
        ? undefined
        : p.item(name, { ...inputs, ...edits[name]?.[0] }, { ...options, ...edits[name]?.[1] });
    const replaced = await item("replaced", { key: 2 });
    await item("updated", { password: new Secret("hunter2") }, { from: { value: replaced! } });
    await item("kept", {});
    await item("created", { value: [1] });
    if (edits.extra) await item("extra", {});
  };
}

test("a saved plan has the documented form, and no secret", async () => {
  const { plan } = await (await deployed(before)).preview(after(), { savePlan: true });
  const withoutSeeds = (text: string) => JSON.parse(text, (key, value) => (key === "seed" ? typeof value : value));
  expect(withoutSeeds(serializePlan(plan!))).toEqual(withoutSeeds(fixture));
  expect(fixture).not.toContain("hunter2");
});

test("an update follows a plan of version 1, with its seeds", async () => {
  const stack = await deployed(before);
  const plan = parsePlan(`\uFEFF${fixture.replaceAll("\n", "\r\n")}`, "plan.json");
  expect(await stack.up(after(), { plan })).toMatchObject({
    outcome: "succeeded",
    changes: { create: 1, update: 1, replace: 1, delete: 1 },
  });
  const { randomSeed } = stack.cloud.sent("check").find(({ name }) => name === "created");
  expect(Buffer.from(randomSeed).toString("base64")).toBe(plan.resources[urnOf("created")].seed);
});

test("runs with one name seed give each resource the same seed of its own", async () => {
  const stack = await deployed(() => Promise.resolve());
  await stack.preview(before, { nameSeed: "one" });
  const seeds = () => stack.cloud.sent("check").map(({ randomSeed }) => Buffer.from(randomSeed).toString("hex"));
  const previewed = new Set(seeds());
  await stack.up(before, { nameSeed: "one" });
  expect(previewed.size).toBe(4);
  expect(new Set(seeds())).toEqual(previewed);
});

test.each<[string, Parameters<typeof after>[0], string, RegExp]>([
  ["another create", { extra: [{}] }, "create extra", /"create" is not in the plan/],
  ["another update", { kept: [{ value: 1 }] }, "update kept-1", /holds no change/],
  ["another delete", { kept: null }, "delete dropped-1", /"delete" is not in the plan/],
  ["a replacement in place of an update", { updated: [{ key: 1 }] }, "create updated", /holds only update/],
  [
    "another order of replacement",
    { replaced: [{}, { deleteBeforeReplace: true }] },
    "delete replaced-1",
    /before its replacement/,
  ],
  ["another value", { created: [{ value: [2] }] }, "create created", /not as in the plan: value/],
  ["one more input", { updated: [{ size: 1 }] }, "update updated-1", /not as in the plan: size/],
  ["a secret that became plain", { updated: [{ password: "x" }] }, "update updated-1", /not as in the plan: password/],
  ["another option", { kept: [{}, { retainOnDelete: true }] }, "create created", /options/],
  ["a create that is left out", { created: null }, "delete dropped-1", /no longer has/],
])("an update refuses %s", async (_name, edits, call, message) => {
  const { codes, calls, errorText } = await (
    await deployed(before)
  ).up(after(edits), { plan: parsePlan(fixture, "plan.json") });
  expect([codes, errorText]).toEqual([["engine/plan-violation"], expect.stringMatching(message)]);
  expect(calls).not.toContain(call);
});

test("a plan is refused for another stack, and for objects that are no longer the same", async () => {
  const stack = await deployed(before);
  const plan = parsePlan(fixture, "plan.json");
  expect((await stack.up(after(), { plan: { ...plan, stack: "prod" } })).errorText).toContain(
    "is for the stack proj/prod",
  );
  await stack.up(before, { replace: [urnOf("replaced")] });
  expect(await stack.up(after(), { plan })).toMatchObject({
    errorText: expect.stringContaining("another object"),
    calls: [],
  });
});

test.each([
  ["", "not a plan"],
  [fixture.slice(0, 200), "not a plan"],
  ['{"resourcePlans":{}}', "made by Pulumi"],
  [fixture.replace('"version": 1', '"version": 3'), "has version 3"],
  [fixture.replace('"version": 1', '"version": 2, "moves": [{ "from": "a" }]'), 'damaged at "moves"'],
  [fixture.replace('"create"', '"explode"'), 'damaged at "steps"'],
])("a bad plan file is named (%#)", (text, message) => {
  expect(() => parsePlan(text, "plan.json")).toThrow(new RegExp(`^plan.json: .*${message}`));
});
