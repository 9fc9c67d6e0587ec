import { expect, test } from "vitest";
import { bindSpec } from "../bind/index.js";
import { diffPackages } from "./index.js";

const text = { type: "string" };
const ref = (name) => ({ $ref: `#/types/shop:index:${name}` });
const object = () => ({ type: "object", properties: { a: { ...text }, b: { ...text } }, required: ["a"] });

function base() {
  return {
    name: "shop",
    config: { variables: { region: { ...text } } },
    types: {
      "shop:index:In": object(),
      "shop:index:Out": object(),
      "shop:index:Unused": object(),
      "shop:index:Wood": { ...text, enum: [{ name: "Oak", value: "oak" }, { value: "ash" }] },
    },
    resources: {
      "shop:index:Shelf": {
        inputProperties: {
          label: { ...text },
          size: { type: "integer", default: 1 },
          in: { type: "array", items: ref("In") },
        },
        requiredInputs: ["label"],
        properties: { label: { ...text }, note: { ...text }, out: ref("Out") },
        required: ["label"],
        aliases: [{ type: "shop:index:Rack" }],
      },
    },
    functions: { "shop:index:find": { inputs: object(), outputs: object() } },
  };
}

function diffAfter(change) {
  const spec = base();
  const types = Object.fromEntries(Object.entries(spec.types).map(([token, type]) => [token.split(":")[2], type]));
  const shelf = spec.resources["shop:index:Shelf"];
  change({
    spec,
    types,
    shelf,
    inputs: shelf.inputProperties,
    outputs: shelf.properties,
    find: spec.functions["shop:index:find"],
  });
  return diffPackages(bindSpec(base()), bindSpec(spec));
}

const textOrNumber = { oneOf: [text, { type: "number" }] };

test.each([
  ["a new resource", "minor", ({ spec }) => (spec.resources["shop:index:Bin"] = {})],
  ["a removed function", "major", ({ spec }) => (spec.functions = {})],
  ["a new optional input", "minor", ({ inputs }) => (inputs.x = text)],
  ["a new required input", "major", ({ inputs, shelf }) => shelf.requiredInputs.push("x") && (inputs.x = text)],
  ["a newly required input", "major", ({ shelf }) => shelf.requiredInputs.push("size")],
  ["a newly optional input", "minor", ({ shelf }) => (shelf.requiredInputs = [])],
  ["a newly optional output", "major", ({ shelf }) => (shelf.required = [])],
  ["a newly required output", "minor", ({ shelf }) => shelf.required.push("note")],
  ["a removed output", "major", ({ outputs }) => delete outputs.note],
  ["a wider input", "minor", ({ inputs }) => (inputs.label = textOrNumber)],
  ["a wider output", "major", ({ outputs }) => (outputs.label = textOrNumber)],
  ["an input narrowed to an enum", "major", ({ inputs }) => (inputs.label = ref("Wood"))],
  ["an output narrowed to an enum", "minor", ({ outputs }) => (outputs.label = ref("Wood"))],
  ["an input that became plain", "major", ({ inputs }) => (inputs.in.items.plain = true)],
  ["a newly required field of an input type", "major", ({ types }) => types.In.required.push("b")],
  ["a newly optional field of an input type", "minor", ({ types }) => (types.In.required = [])],
  ["a newly required field of an output type", "minor", ({ types }) => types.Out.required.push("b")],
  ["a newly optional field of an output type", "major", ({ types }) => (types.Out.required = [])],
  ["a new enum value", "minor", ({ types }) => types.Wood.enum.push({ value: "elm" })],
  ["a removed enum value", "major", ({ types }) => types.Wood.enum.pop()],
  ["a changed enum value", "major", ({ types }) => (types.Wood.enum[0].value = "OAK")],
  ["a changed default", "major", ({ inputs }) => (inputs.size.default = 2)],
  ["a new secret", "minor", ({ outputs }) => (outputs.note.secret = true)],
  ["a new cause of replacement", "major", ({ outputs }) => (outputs.note.replaceOnChanges = true)],
  ["a lost alias", "major", ({ shelf }) => (shelf.aliases = [])],
  ["a resource that became a component", "major", ({ shelf }) => (shelf.isComponent = true)],
  ["separate arguments", "major", ({ find }) => (find.multiArgumentInputs = ["a", "b"])],
  ["a single value as result", "major", ({ find }) => (find.outputs = text)],
  ["newly required config", "major", ({ spec }) => (spec.config.defaults = ["region"])],
  ["another npm name", "major", ({ spec }) => (spec.namespace = "acme")],
  ["a deprecation", "minor", ({ shelf }) => (shelf.deprecationMessage = "Use Bin.")],
  ["a description", "patch", ({ inputs }) => (inputs.label.description = "Its name.")],
])("%s is one %s change", (_name, bump, change) => {
  expect(diffAfter(change)).toMatchObject({ bump, changes: [{ bump }] });
});

test.each([
  ["the version", ({ spec }) => (spec.version = "2.0.0")],
  ["a type that nothing uses", ({ spec }) => delete spec.types["shop:index:Unused"]],
  ["the order of enum values", ({ types }) => types.Wood.enum.reverse()],
])("%s is no change", (_name, change) => {
  expect(diffAfter(change)).toEqual({ bump: "patch", changes: [] });
});

test("says what changed and where, the largest first", () => {
  const { changes } = diffAfter(({ inputs, shelf }) => shelf.requiredInputs.push("size") && (inputs.a = text));
  expect(changes[0]).toEqual({
    bump: "major",
    kind: "required",
    pointer: "/resources/shop:index:Shelf/inputProperties/size",
    message: 'The input "size" of the resource shop:index:Shelf is now required.',
  });
});
