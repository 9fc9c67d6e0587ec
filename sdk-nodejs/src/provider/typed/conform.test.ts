import { Asset, OutputValue, Secret, UNKNOWN } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { conformInputs } from "./conform.js";
import type { PackageSchema, PropertySchema } from "./schema.js";

const text = { type: "string" };
const RULE = { $ref: "#/types/shop:index:Rule" };
const TIER = { $ref: "#/types/shop:index:Tier" };
const schema: PackageSchema = {
  name: "shop",
  types: {
    "shop:index:Tier": { type: "string", enum: [{ value: "hot" }, { value: "cold" }] },
    "shop:index:Rule": {
      type: "object",
      properties: {
        port: { type: "integer" },
        open: { type: "boolean", default: false },
        key: { ...text, secret: true },
      },
      required: ["port"],
    },
  },
};

function conform(type: PropertySchema, value: unknown, env = {}) {
  return conformInputs(
    schema,
    { properties: { it: type }, required: ["it"] },
    value === undefined ? {} : { it: value as never },
    env,
  );
}

test.each([
  [text, undefined, "it is required."],
  [text, null, "it is required."],
  [text, 5, "it must be a string, but is a number."],
  [text, new Secret(["hunter2"]), "it must be a string, but is a list."],
  [{ type: "integer" }, 1.5, "it must be a whole number."],
  [TIER, "warm", 'it must be "hot" or "cold".'],
  [{ ...text, const: "v1" }, "v2", 'it must be "v1".'],
  [{ type: "array", items: RULE }, [{ port: 1 }, {}], "it[1].port is required."],
  [{ type: "array", items: text }, [null], "it[0] must be a string, but is null."],
  [RULE, { port: 1, opne: true }, 'it.opne is not a known property. Did you mean "open"?'],
  [RULE, { port: 1, constructor: true }, "it.constructor is not a known property."],
  [{ type: "object" }, { "a.b": 1 }, 'it["a.b"] must be a string, but is a number.'],
  [{ oneOf: [text, RULE] }, true, "it must be a string or an object, but is a boolean."],
  [{ oneOf: [text, RULE] }, { port: "80" }, "it.port must be a number, but is a string."],
  [{ $ref: "pulumi.json#/Archive" }, new Asset({ text: "" }), "it must be an archive, but is an asset."],
  [{ ...text, plain: true }, new OutputValue("a"), "it must be a plain value, not an Output."],
])("%j refuses %o", (type, value, reason) => {
  expect(conform(type, value).failures.map((failure) => failure.reason)).toEqual([reason]);
});

test.each([
  ["passes an unknown", RULE, UNKNOWN, UNKNOWN],
  ["fills a default", { type: "number", default: 0 }, undefined, 0],
  ["keeps a zero over the default", { type: "number", default: 5 }, 0, 0],
  [
    "prefers the environment to the default",
    { type: "integer", default: 5, defaultInfo: { environment: ["UNSET", "PORT"] } },
    undefined,
    80,
  ],
  ["keeps digits from the environment as text", { ...text, defaultInfo: { environment: ["PORT"] } }, undefined, "80"],
  [
    "fills defaults and marks secrets inside lists",
    { type: "array", items: RULE },
    [{ port: 1, key: "k" }],
    [{ port: 1, open: false, key: new Secret("k") }],
  ],
  ["looks inside a secret", RULE, new Secret({ port: 1 }), new Secret({ port: 1, open: false })],
  ["takes anything for Any", { $ref: "pulumi.json#/Any" }, [1, { a: null }], [1, { a: null }]],
])("%s", (_name, type, value, expected) => {
  expect(conform(type, value, { PORT: "80" })).toStrictEqual({ values: { it: expected }, failures: [] });
});

test("a deep tagged union is checked by its tags", () => {
  const rule = { oneOf: [{ $ref: "#/types/And" }, { $ref: "#/types/Or" }] };
  const variant = (kind: string) => ({ properties: { kind: { ...text, const: kind }, of: rule } });
  let value: any = { kind: "or", of: 1 };
  for (let depth = 0; depth < 60; depth++) value = { kind: "or", of: value };
  const { failures } = conformInputs(
    { name: "shop", types: { And: variant("and"), Or: variant("or") } },
    { properties: { rule } },
    { rule: value },
    {},
  );
  expect(failures).toMatchObject([{ reason: expect.stringMatching(/\.of must be an object, but is a number/) }]);
});
