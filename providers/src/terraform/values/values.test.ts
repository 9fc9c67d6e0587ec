import { decode } from "@msgpack/msgpack";
import { revealSecrets, UNKNOWN } from "@purlin/protocol/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NUMBER, STRING } from "../schema/shapes.js";
import { block, computed, nested, object, optional, required } from "../test-support/shapes.js";
import { fingerprint } from "./compare.js";
import { fromProperties } from "./from-properties.js";
import { layoutOf, toStateJson } from "./layout.js";
import { proposeState } from "./proposed.js";
import { toProperties } from "./to-properties.js";
import { decodeValue, encodeValue } from "./wire.js";

const NONE = new Uint8Array();
const fromMsgpack = (shape, msgpack) => decodeValue(shape, { msgpack, json: NONE });
const fromJson = (shape, json) => decodeValue(shape, { msgpack: NONE, json: Buffer.from(JSON.stringify(json)) });

describe("the wire", () => {
  test.each([
    [7, 7],
    [53687091200, 53687091200n],
    ["9223372036854775807", 9223372036854775807n],
    ["123456789012345678901234567890", "123456789012345678901234567890"],
    [0.1, "0.1"],
    ["0.33333333333333333333333333", "0.33333333333333333333333333"],
  ])("carries the number %s exactly", (value, sent) => {
    const { msgpack } = encodeValue(NUMBER, value);
    expect(decode(msgpack, { useBigInt64: true })).toBe(sent);
    expect(fromMsgpack(NUMBER, msgpack)).toBe(value);
  });

  test.each([
    [1e23, `1${"0".repeat(23)}`],
    [2 ** 63, "9223372036854775808"],
    ["9007199254740993.0", "9007199254740993"],
    ["0.12345678901234567", "0.12345678901234567"],
    ["1e-400", `0.${"0".repeat(399)}1`],
    ["+01.50e1", 15],
    ["-.5", -0.5],
  ])("takes %s for the number %s", (given, number) => {
    expect(fromProperties(object({ size: optional("number") }), { size: given }).config.size).toBe(number);
  });

  test("writes a number that is given for a string with no exponent", () => {
    const { config } = fromProperties(object({ texts: optional(["list", "string"]) }), { texts: [1e21, 1e-7] });
    expect(config.texts).toEqual([`1${"0".repeat(21)}`, "0.0000001"]);
  });

  test.each([["\uFEFFa"], [`\uFEFF${"a".repeat(300)}`], ["cafe\u0301"], ["\0\u{1F600}".repeat(99)], [""]])(
    "carries text as a value and as a key (%#)",
    (text) => {
      const shape = { kind: "map", element: STRING };
      expect(fromMsgpack(shape, encodeValue(shape, { [text]: text }).msgpack)).toEqual({ [text]: text });
    },
  );

  test.each([["d40000"], ["c7030c8101c2"]])("reads the extension %s as unknown", (hex) => {
    expect(fromMsgpack(STRING, Buffer.from(hex, "hex"))).toBe(UNKNOWN);
  });
});

test("any value survives the wire, and the trip through outputs to Terraform's state JSON", () => {
  const key = fc.constantFrom("a", "a_b", "aB", "__proto__", "constructor", "*", "x/y", "");
  const map = (value) => fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true });
  const list = (item) => fc.array(item, { maxLength: 3 });
  const some = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
  const data = fc.letrec((tie) => ({
    any: fc.oneof({ maxDepth: 2 }, fc.string(), fc.integer(), fc.constant(null), list(tie("any")), map(tie("any"))),
  })).any;
  const inner = { port_2: optional("number"), ip_range: optional(["set", "string"]), free_form: optional("dynamic") };
  const innerValue = some({ port2: fc.maxSafeInteger(), ipRanges: list(fc.string()), freeForm: data });
  const shape = object({
    tag_set: optional(["map", ["list", ["object", { key_name: "string" }]]]),
    lone: block("list", inner, { maxItems: 1 }),
    policy: block("set", inner),
    by_name: nested("map", inner),
    hidden: nested("single", inner, { sensitive: true }),
  });
  const inputs = some({
    tagSet: map(list(some({ keyName: fc.string() }))),
    lone: innerValue,
    policies: list(innerValue),
    byName: map(innerValue),
    hidden: innerValue,
  });
  const survives = fc.property(inputs, (properties) => {
    const { config, problems } = fromProperties(shape, properties);
    expect(problems).toEqual([]);
    const state = fromMsgpack(shape, encodeValue(shape, config).msgpack);
    const layout = JSON.parse(JSON.stringify(layoutOf(shape, state)));
    const restored = fromJson(shape, toStateJson(revealSecrets(toProperties(shape, state)), layout));
    expect(fingerprint(shape, restored)).toBe(fingerprint(shape, config));
  });
  fc.assert(survives, { seed: 7, numRuns: 300 });
});

describe("the proposed state", () => {
  const rule = { port: required("number"), mode: optional("string", { computed: true }), id: computed("string") };
  const at = (port, id = null, mode = null) => ({ port, mode, id });

  test.each([
    ["keeps what is computed", block("single", rule), at(1, "a", "m"), at(2), at(2, "a", "m")],
    ["pairs a list by position", block("list", rule), [at(1, "a")], [at(2), at(1)], [at(2, "a"), at(1)]],
    ["pairs a map by key", nested("map", rule), { x: at(1, "a") }, { x: at(2), y: at(1) }, { x: at(2, "a"), y: at(1) }],
    ["pairs a set by content", block("set", rule), [at(1, "a"), at(2, "b")], [at(2), at(3)], [at(2, "b"), at(3)]],
    [
      "does not pair set elements that are set differently",
      block("set", rule),
      [at(1, "a", "m")],
      [at(1, null, "n")],
      [at(1, null, "n")],
    ],
    ["drops a computed object that was configured", nested("single", rule, { computed: true }), at(1, "a"), null, null],
    [
      "keeps a computed object that was not",
      nested("single", { id: rule.id }, { computed: true }),
      { id: "a" },
      null,
      { id: "a" },
    ],
    ["leaves an unknown block unknown", block("set", rule), [at(1, "a")], UNKNOWN, UNKNOWN],
  ])("%s", (_name, field, prior, config, proposed) => {
    expect(proposeState(object({ field }), { field: prior }, { field: config })).toEqual({ field: proposed });
  });
});
