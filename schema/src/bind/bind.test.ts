import fc from "fast-check";
import { expect, test } from "vitest";
import { documentOf } from "../read/document.js";
import { readSchema } from "../read/index.js";
import { bindSchema, bindSpec } from "./index.js";

const SHELF = "shop:index:Shelf";
const INPUT = `/resources/${SHELF}/inputProperties/size`;
const text = { type: "string" };
const shelf = (spec) => ({ resources: { [SHELF]: spec } });
const input = (size) => shelf({ inputProperties: { size } });
const type = (spec) => ({ types: { "shop:index:T": spec } });
const token = (name) => ({ resources: { [name]: {} } });
const find = (spec) => ({ functions: { "shop:index:find": spec } });
const self = { inputs: { properties: { __self__: { $ref: `#/resources/${SHELF}` } } } };
const method = (name, spec, more = {}) => ({
  ...shelf({ methods: { tidy: name }, ...more }),
  functions: { [name]: spec },
});
const next = { $ref: "#/types/shop:index:T" };
const endless = type({ type: "object", properties: { next }, required: ["next"] });
const check = (parts, options = {}) => bindSchema(documentOf({ name: "shop", ...parts }, "s.json"), options);

// prettier-ignore
const errors = [
  ["no name", { name: undefined }, "missing-key", ""],
  ["a name with ../", { name: "../shop" }, "invalid-name", "/name"],
  ["a reserved package name", { name: "pulumi" }, "invalid-name", "/name"],
  ["an npm name with ../", { language: { nodejs: { packageName: "@a/../../b" } } }, "invalid-name", "/language/nodejs/packageName"],
  ["a module renamed to ../", { language: { nodejs: { moduleToPackage: { a: "../a" } } } }, "invalid-name", "/language/nodejs/moduleToPackage/a"],
  ["a namespace with capitals", { namespace: "Acme" }, "invalid-name", "/namespace"],
  ["a short version", { version: "1.0" }, "invalid-version", "/version"],
  ["a version that is a number", { version: 1 }, "wrong-kind", "/version"],
  ["a broken module format", { meta: { moduleFormat: "(" } }, "invalid-module-format", "/meta/moduleFormat"],
  ["a token of two parts", token("shop:Shelf"), "invalid-token", "/resources/shop:Shelf"],
  ["a module with ../", token("shop:../a:Shelf"), "invalid-token", "/resources/shop:..~1a:Shelf"],
  ["an endless module", token(`shop:${"a".repeat(201)}:A`), "limit", `/resources/shop:${"a".repeat(201)}:A`],
  ["an absolute module", token("shop:/a:Shelf"), "invalid-token", "/resources/shop:~1a:Shelf"],
  ["a module with a backslash", token("shop:a\\b:Shelf"), "invalid-token", "/resources/shop:a\\b:Shelf"],
  ["a member with no name", token("shop:index:"), "invalid-token", "/resources/shop:index:"],
  ["a member that starts with a digit", token("shop:index:2x"), "invalid-token", "/resources/shop:index:2x"],
  ["another package's token", token("mall:index:Shelf"), "foreign-token", "/resources/mall:index:Shelf"],
  ["resources as a list", { resources: [] }, "wrong-kind", "/resources"],
  ["a property that is a string", input("string"), "wrong-kind", INPUT],
  ["a type that is a list", input({ type: ["string"] }), "wrong-kind", `${INPUT}/type`],
  ["an unknown type", input({ type: "int" }), "invalid-type", `${INPUT}/type`],
  ["no type", input({}), "invalid-type", INPUT],
  ["an array with no items", input({ type: "array" }), "invalid-type", INPUT],
  ["items on a string", input({ type: "string", items: text }), "invalid-type", `${INPUT}/items`],
  ["a union of one", input({ oneOf: [text] }), "invalid-type", `${INPUT}/oneOf`],
  ["a nameless discriminator", input({ oneOf: [text, text], discriminator: {} }), "missing-key", `${INPUT}/discriminator`],
  ["a reference of no known form", input({ $ref: "#/definitions/x" }), "invalid-ref", `${INPUT}/$ref`],
  ["a broken escape", input({ $ref: "#/types/%zz" }), "invalid-ref", `${INPUT}/$ref`],
  ["a default of another type", input({ type: "integer", default: 1.5 }), "invalid-value", `${INPUT}/default`],
  ["a constant on a map", input({ type: "object", const: "x" }), "invalid-value", `${INPUT}/const`],
  ["a default that is a list", input({ type: "array", items: text, default: [] }), "wrong-kind", `${INPUT}/default`],
  ["an unknown required input", shelf({ requiredInputs: ["toString"] }), "unknown-required", `/resources/${SHELF}/requiredInputs/0`],
  ["unknown required config", { config: { defaults: ["x"] } }, "unknown-required", "/config/defaults/0"],
  ["a list of plain inputs", shelf({ plainInputs: ["x"] }), "removed-key", `/resources/${SHELF}/plainInputs`],
  ["a named type that is a string", type(text), "invalid-type", "/types/shop:index:T"],
  ["an empty enum", type({ ...text, enum: [] }), "invalid-type", "/types/shop:index:T/enum"],
  ["an enum of bare values", type({ ...text, enum: ["a"] }), "wrong-kind", "/types/shop:index:T/enum/0"],
  ["an enum value of another type", type({ ...text, enum: [{ value: 1 }] }), "invalid-value", "/types/shop:index:T/enum/0/value"],
  ["a method with no function", shelf({ methods: { tidy: `${SHELF}/tidy` } }), "invalid-method", `/resources/${SHELF}/methods/tidy`],
  ["a method with no __self__", method(`${SHELF}/tidy`, {}), "invalid-method", `/resources/${SHELF}/methods/tidy`],
  ["a method of another owner", method("shop:index:tidy", self), "invalid-method", `/resources/${SHELF}/methods/tidy`],
  ["a method named as an output", method(`${SHELF}/tidy`, self, { properties: { tidy: text } }), "invalid-method", `/resources/${SHELF}/methods/tidy`],
  ["an argument that is no input", find({ multiArgumentInputs: ["a"] }), "invalid-arguments", "/functions/shop:index:find/multiArgumentInputs/0"],
  ["an input that is no argument", find({ multiArgumentInputs: ["a"], inputs: { properties: { a: text, b: text } } }), "invalid-arguments", "/functions/shop:index:find/multiArgumentInputs"],
  ["a member named pulumi", token("shop:index:pulumi"), "reserved-name", "/resources/shop:index:pulumi"],
  ["a provider setting named version", { provider: { inputProperties: { version: text } } }, "reserved-name", "/provider/inputProperties/version"],
  ["an empty defaultInfo", input({ ...text, defaultInfo: {} }), "no-environment", `${INPUT}/defaultInfo`],
  ["a type that requires itself", endless, "required-cycle", "/types/shop:index:T"],
  ["an input that requires itself", { ...endless, ...shelf({ inputProperties: { next }, properties: { next } }) }, "required-cycle", "/types/shop:index:T"],
  ["a parameter that is not base64", { parameterization: { baseProvider: { name: "b", version: "1.0.0" }, parameter: "?" } }, "invalid-parameterization", "/parameterization/parameter"],
];

test.each(errors)("refuses %s", (_name, parts, code, pointer) => {
  const { model, diagnostics } = check(parts);
  expect(model).toBeUndefined();
  expect(check(parts, { strict: true }).diagnostics).toEqual(diagnostics);
  expect(diagnostics).toMatchObject([
    { code: `schema/${code as string}`, severity: "error", pointer, fix: expect.any(String) },
  ]);
});

test.each([
  ["a property named pulumi", shelf({ properties: { pulumi: text } }), "unportable-name"],
  ["an id among the state inputs", shelf({ stateInputs: { properties: { id: text } } }), "unportable-name"],
  ["a hyphen in a name", token("shop:index:Book-Shelf"), "unportable-name"],
  ["a module under index", token("shop:index/a:Shelf"), "unportable-name"],
  ["a second provider", token("shop:index:Provider"), "duplicate-name"],
  ["an output that requires itself", { ...endless, ...shelf({ properties: { next } }) }, "output-cycle"],
])("only warns of %s, in a check too", (_name, parts, code) => {
  const expected = { model: { name: "shop" }, diagnostics: [{ code: `schema/${code}`, severity: "warning" }] };
  expect(check(parts)).toMatchObject(expected);
  expect(check(parts, { strict: true })).toMatchObject(expected);
});

test.each(["types", "resources"])(
  "fails a check at each dangling reference to %s, and only warns otherwise",
  (section) => {
    const missing = { $ref: `#/${section}/shop:index:Missing` };
    const parts = shelf({ inputProperties: { first: missing, second: missing } });
    const twice = (severity) => [1, 2].map(() => ({ code: "schema/dangling-ref", severity }));
    expect(check(parts, { strict: true }).diagnostics).toMatchObject(twice("error"));
    expect(check(parts)).toMatchObject({ model: { name: "shop" }, diagnostics: twice("warning") });
  },
);

test("reports every mistake in one run, in the order of the file, with suggestions", async () => {
  const source = `name: shop
types:
  shop:index:Wood: { type: object }
resources:
  shop:index:Shelf:
    requiredInput: [size]
    isComponent: "yes"
    inputProperties:
      wood: { $ref: "#/types/shop:index:Wod" }
      size: { type: int }
`;
  expect(bindSchema(await readSchema(source, "s.yaml"), { strict: true }).diagnostics).toMatchObject([
    { file: "s.yaml", line: 6, severity: "warning", fix: 'Did you mean "requiredInputs"?' },
    { line: 7, code: "schema/wrong-kind" },
    { line: 9, fix: 'Did you mean "shop:index:Wood"?' },
    { line: 10, fix: 'Did you mean "integer"?' },
  ]);
});

test("warns of a key that is written twice", async () => {
  const document = await readSchema('{"name": "a", "types": {},\n"types": {}}', "s.json");
  expect(bindSchema(document, { strict: true }).diagnostics).toMatchObject([{ code: "schema/duplicate-key", line: 2 }]);
});

test("reads nulls and the case of keys as Go does, and leaves its input alone", () => {
  const spec = { name: "shop", pluginDownloadUrl: "github://x", types: null, ...shelf({ required: null }) };
  const before = structuredClone(spec);
  expect(check(spec)).toMatchObject({ diagnostics: [], model: { spec: { pluginDownloadURL: "github://x" } } });
  expect(spec).toEqual(before);
});

test("checks references against the packages that it is given", () => {
  const references = [bindSpec({ name: "mall", types: { "mall:a/b:Door": { type: "object" } } })];
  const refer = (name) => check(input({ $ref: `/mall/v1.0.0/schema.json#/types/mall:a%2Fb:${name}` }), { references });
  expect(refer("Door").model.resources[0].inputs[0].type).toMatchObject({ target: { definition: {} } });
  expect(refer("Gate").diagnostics).toMatchObject([{ code: "schema/dangling-ref" }]);
});

test("warnings about a large schema get lines only in a check", async () => {
  const large = JSON.stringify({ name: "shop", description: "a".repeat(2 ** 20), colour: "red" });
  const document = await readSchema(large, "s.json");
  expect(bindSchema(document).diagnostics.map(({ line }) => line)).toEqual([undefined]);
  expect(bindSchema(document, { strict: true }).diagnostics.map(({ line }) => line)).toEqual([1]);
});

test("never throws, whatever replaces a part of a schema", () => {
  const seeds = errors.map(([, parts]) => JSON.stringify({ name: "shop", ...parts }));
  const junk = fc.oneof(fc.constantFrom(null, [null], {}, [[]], "", { type: null }), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(fc.constantFrom(...seeds), fc.nat(12), junk, (seed, place, replacement) => {
    let count = 0;
    const value = JSON.parse(seed, (_key, part) => (count++ === place ? replacement : part));
    const { model, diagnostics } = bindSchema(documentOf(value, "s.json"));
    expect(model === undefined).toBe(diagnostics.some(({ severity }) => severity === "error"));
  });
  fc.assert(property, { seed: 3, numRuns: 3000 });
});

test("keeps the options of every language", () => {
  const language = (place) => ({ python: { place } });
  const size = {
    ...text,
    language: language("property"),
    defaultInfo: { environment: ["A"], language: language("default") },
  };
  const model = bindSpec({
    name: "shop",
    language: language("package"),
    ...shelf({ language: language("resource"), inputProperties: { size } }),
    ...find({ language: language("function") }),
    types: {
      "shop:index:T": { type: "object", language: language("object") },
      "shop:index:E": { ...text, enum: [{ value: "a" }], language: language("enum") },
    },
  });
  const [property] = model.resources[0].inputs;
  const holders = [model, ...model.resources, ...model.functions, ...model.objects, ...model.enums, property];
  const options = [...holders.map((holder) => holder.language), property.defaultLanguage];
  const places = ["package", "resource", "function", "object", "enum", "property", "default"];
  expect(options.map(({ python }) => python.place)).toEqual(places);
});
