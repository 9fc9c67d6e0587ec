import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { ProgramValues } from "../program-values.js";
import { References } from "./references.js";

function holder(urn, outputs, inputs = {}) {
  const properties = Object.keys(outputs).map((name) => ({ name, required: true }));
  return { state: { urn, type: "shop:index:Item", inputs, outputs }, outputs: properties, upstream: new Set() };
}

const values = new ProgramValues();
const HOLDERS = [
  holder("vpc", { id: "vpc-123456", region: "eu-west-1-and-more" }),
  holder("password", { id: "none", result: new Secret("hunter2-made-up") }),
  holder("left", { name: "twin" }),
  holder("right", { name: "twin" }),
];

function sourceOf(text, { isSecret = false, among = HOLDERS.map(({ state }) => state.urn) } = {}) {
  return new References(HOLDERS, values).sourceOf({ text, isSecret, key: "input", among: new Set(among) });
}

test("an ID is a reference, alone or inside a text", () => {
  const reference = { urn: "vpc", property: "id" };
  expect(sourceOf("vpc-123456")).toMatchObject({ parts: [reference] });
  expect(sourceOf("in vpc-123456.")).toMatchObject({ parts: ["in ", reference, "."] });
});

test.each([
  ["a resource that it does not depend on", "vpc-123456", { among: ["left"] }],
  ["a part of a longer word", "vpc-1234567"],
  ["what many objects share", "eu-west-1-and-more"],
  ["a stand-in for an ID", "none"],
  ["a value that two resources have", "twin"],
  ["a secret, from a value that is not one", "hunter2-made-up"],
  ["a secret that has a placeholder of its own", "{{1}} hunter2-made-up", { isSecret: true }],
])("there is no reference to %s", (_name, text, options) => {
  expect(sourceOf(text, options)).toBeUndefined();
});

test("a secret that holds outputs becomes a template, with one placeholder for each", () => {
  const { template, fills } = sourceOf("root:hunter2-made-up@vpc-123456/vpc-123456", { isSecret: true });
  expect(template.kind).toBe("secret");
  expect(values.reveal(template)).toBe("root:{{1}}@{{2}}/{{2}}");
  expect([...fills.values()].map(({ urn }) => urn)).toEqual(["password", "vpc"]);
});
