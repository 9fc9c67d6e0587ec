import { TARGETS } from "@purlin/codegen";
import { Archive, Asset, Secret } from "@purlin/protocol/values";
import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { resource } from "../../../display/src/test-support/runs.js";
import { importCode } from "./program-code.js";
import { resolveImports } from "./request.js";
import { classesOf } from "./schemas.js";

const target = await TARGETS.nodejs();
const text = { type: "string" };
const model = bindSpec({
  name: "shop",
  types: {
    "shop:index:Size": { type: "string", enum: [{ value: "s" }] },
    "shop:index:Slot": { type: "object", properties: { key: { ...text, secret: true }, label: text } },
  },
  resources: {
    "shop:index:Item": {
      requiredInputs: ["zone"],
      inputProperties: {
        zone: text,
        size: { $ref: "#/types/shop:index:Size" },
        slot: { oneOf: [text, { $ref: "#/types/shop:index:Slot" }] },
        any: { $ref: "pulumi.json#/Any" },
      },
    },
  },
});

function write(
  inputs,
  { outputs = { zone: "a" }, classes = new Map(classesOf(model, target)), takenConfigKeys = [] } = {},
) {
  const document = { resources: [{ type: "shop:index:Item", name: "item", id: "1" }] };
  const request = resolveImports(document, { stack: "dev", project: "proj", protect: false });
  const states = [resource("item", inputs, { outputs })];
  const { code, secrets } = importCode(target, { request, states, classes, runtimeName: "purlin", takenConfigKeys });
  return { code: code.replaceAll("\n", ""), secrets };
}

test.each([
  ["what the class does not take is left out", { serial: 1, __defaults: [] }, 'new shop.Item("item", {zone: "a",})'],
  ["a value outside its enum is cast", { size: "xl" }, 'size: "xl" as any,'],
  ["an object with an unknown member is cast", { slot: { extra: 1 } }, "slot: {extra: 1,} as any,"],
  ["__proto__ stays a key", { any: JSON.parse('{"__proto__": 1}') }, '{["__proto__"]: 1,}'],
  [
    "an archive",
    { any: new Archive({ assets: { "a.txt": new Asset({ path: "a" }) } }) },
    '"a.txt": new pulumi.asset.FileAsset("a")',
  ],
  ["JSON text is an object", { zone: '{"a-b":[1,null,{"c":"d"}]}' }, 'JSON.stringify({"a-b": [1, null, {c: "d",}],})'],
  ["JSON that would be spelt anew stays text", { zone: '{"a":1.0}' }, String.raw`zone: "{\"a\":1.0}"`],
  ["JSON whose keys would be reordered stays text", { zone: '{"b":1,"2":1}' }, 'zone: "{'],
  ["a secret by the schema alone", { slot: { key: "hunter" } }, 'key: config.requireSecret("itemSlotKey")'],
  [
    "a secret by the schema, in an object that does not fit",
    { slot: { key: "hunter", extra: 1 } },
    'key: config.requireSecret("itemSlotKey")',
  ],
  ["a secret list", { any: new Secret(["hunter"]) }, 'config.requireSecretObject<any>("itemAny")'],
])("%s", (_name, inputs, expected) => {
  const { code } = write(inputs);
  expect(code).toContain(expected);
  expect(code).not.toContain("hunter");
});

test("a secret never takes a config key that is in use", () => {
  const { secrets } = write({ any: new Secret("hunter") }, { takenConfigKeys: ["itemAny"] });
  expect([...secrets]).toEqual([["itemAny2", "hunter"]]);
});

test("a required input that the provider does not give is named", () => {
  expect(write({}, { outputs: {} }).code).toContain("Add them: zone");
});

test("a type with no schema gets the base class", () => {
  const { code } = write({ n: 1 }, { classes: new Map() });
  expect(code).toContain('class Imported extends pulumi.CustomResource {}const item = new Imported("shop:index:Item"');
});
