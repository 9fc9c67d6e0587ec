import { Secret } from "@purlin/protocol/values";
import { expect, test, vi } from "vitest";
import type { EnforcementLevel } from "../events.js";
import type { PolicyGate, PolicyResource } from "../policy-gate.js";
import type { Sdk } from "../test-support/program.js";
import { deployed, TestStack, urnOf } from "../test-support/stack.js";

const policy = { packName: "house", policyName: "private" };

function withPolicies(rules: Partial<PolicyGate>) {
  const none = async () => [];
  const idle = { remediate: none, analyze: none, analyzeStack: none, close: async () => {} };
  return { policies: async () => ({ ...idle, hasMandatoryStackPolicy: false, ...rules }) };
}

const forbidPublic =
  (enforcementLevel: EnforcementLevel) =>
  async ({ properties }: PolicyResource) =>
    properties.public ? [{ ...policy, enforcementLevel, message: "hunter2 is public" }] : [];
const program = (p: Sdk) => p.item("a", { public: true, key: new Secret("hunter2") });

test.each<[EnforcementLevel, string, string[]]>([
  ["mandatory", "failed", []],
  ["remediate", "failed", []],
  ["advisory", "succeeded", ["create a", "delete a-1"]],
])("a violation that is %s is told once, and the update has %s", async (level, outcome, calls) => {
  const stack = await deployed((p) => p.item("a"));
  const result = await stack.up(program, withPolicies({ analyze: forbidPublic(level) }));
  expect(result).toMatchObject({ outcome, calls });
  expect(result.events.filter(({ type }) => type === "policy-violation")).toMatchObject([
    { ...policy, urn: urnOf("a"), message: "[secret] is public" },
  ]);
});

test("a preview shows every violation", async () => {
  const both = async (p: Sdk) => [await program(p), await p.item("b", { public: true })];
  const { errors } = await new TestStack().preview(both, withPolicies({ analyze: forbidPublic("mandatory") }));
  expect(errors.map(({ urn }) => urn)).toEqual([urnOf("a"), urnOf("b")]);
});

test("a remediation comes before the analysis, and holds for a replacement", async () => {
  const remediate = async ({ properties }: PolicyResource) =>
    properties.public ? [{ ...policy, properties: { public: false, key: "hunter2" } }] : [];
  const stack = await deployed((p) => p.item("a"));
  expect((await stack.up(program, withPolicies({ remediate, analyze: forbidPublic("mandatory") }))).outcome).toBe(
    "succeeded",
  );
  expect(stack.get("a")).toMatchObject({ id: "a-2", inputs: { public: false, key: new Secret("hunter2") } });
});

test("the stack is analyzed with its outputs, before anything is deleted", async () => {
  const stack = await deployed((p) => p.item("old"));
  const analyzeStack = async (resources: readonly PolicyResource[]) => {
    const { properties, provider } = resources.find(({ name }) => name === "a")!;
    return [
      {
        ...policy,
        enforcementLevel: "mandatory" as const,
        message: `${properties.arn as string} by ${provider?.name}`,
      },
    ];
  };
  const { errorText, calls } = await stack.up(program, withPolicies({ analyzeStack }));
  expect([errorText, calls]).toEqual([expect.stringContaining("house/private: arn:a-1 by default"), ["create a"]]);
});

test.each([
  ["fails to load", { policies: () => Promise.reject(new Error("on purpose")) }],
  ["throws", withPolicies({ analyze: () => Promise.reject(new Error("on purpose")) })],
])("a pack that %s fails the run", async (_name, flags) => {
  expect(await new TestStack().up(program, flags)).toMatchObject({ codes: ["engine/policy-failed"], calls: [] });
});

test("a mandatory violation counts when the same one has been told as advisory", async () => {
  const analyze = async (resource: PolicyResource) => [
    ...(await forbidPublic("advisory")(resource)),
    ...(await forbidPublic("mandatory")(resource)),
  ];
  expect(await new TestStack().up(program, withPolicies({ analyze }))).toMatchObject({ outcome: "failed", calls: [] });
});

test("a stack policy sees what a targeted run leaves standing", async () => {
  const stack = new TestStack();
  await stack.up(program);
  const seen: string[] = [];
  const analyzeStack = async (resources: readonly PolicyResource[]) => {
    seen.push(...resources.map(({ state }) => state.urn));
    return [];
  };
  await stack.up(async () => {}, { ...withPolicies({ analyzeStack }), excludes: [urnOf("a")] });
  expect(seen.filter((urn) => urn === urnOf("a"))).toHaveLength(1);
});

test.each([
  [true, { outcome: "failed", calls: [] }],
  [false, { outcome: "succeeded", calls: ["create a"] }],
])("an update looks ahead only for a mandatory stack policy: %s", async (hasMandatoryStackPolicy, expected) => {
  const enforcementLevel: EnforcementLevel = hasMandatoryStackPolicy ? "mandatory" : "advisory";
  const analyzeStack = async () => [{ ...policy, enforcementLevel, message: "hunter2 is public" }];
  const flags = withPolicies({ analyzeStack, hasMandatoryStackPolicy });
  const foresee = vi.fn(async () => (await new TestStack().preview(program, flags)).preview);
  const result = await new TestStack().up(program, { ...flags, foresee });
  expect(result).toMatchObject(expected);
  expect(foresee).toHaveBeenCalledTimes(Number(hasMandatoryStackPolicy));
  expect(result.events.filter(({ type }) => type === "policy-violation")).toMatchObject([
    { ...policy, message: "[secret] is public" },
  ]);
});
