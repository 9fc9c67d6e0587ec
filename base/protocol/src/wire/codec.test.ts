import fc from "fast-check";
import { Struct } from "google-protobuf/google/protobuf/struct_pb.js";
import { describe, expect, test } from "vitest";
import { DeploymentInfo, DiffResponse, ReadResponse, RegisterResourceRequest, RunRequest } from "../messages.js";
import { Archive, Asset, MAX_VALUE_DEPTH, OutputValue, ResourceReference, Secret, UNKNOWN } from "../values/index.js";
import { complete, decode, decodeStruct, encode, encodeStruct } from "./index.js";

const urn = "urn:pulumi:dev::proj::a:b:C::name" as never;
const nested = (depth: number) => JSON.parse(`${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`);

describe("property values", () => {
  test.each([
    ["an unknown", UNKNOWN],
    ["a secret null", new Secret(null)],
    ["a secret with an unknown inside", new Secret({ list: [UNKNOWN, ""] })],
    ["an empty text asset", new Asset({ text: "" })],
    [
      "nested archives",
      new Archive({ assets: { a: new Asset({ path: "a" }), b: new Archive({ uri: "b", hash: "1" }) } }),
    ],
    ["a component reference", new ResourceReference(urn)],
    ["a reference with an unknown ID", new ResourceReference(urn, UNKNOWN, "1.0.0")],
    ["an unknown secret output", new OutputValue(UNKNOWN, true, [urn])],
    ["a null output", new OutputValue(null)],
    ["a key named __proto__", JSON.parse('{"__proto__": {"a": 1}}')],
    ["text that starts with a BOM", "\uFEFFa"],
    ["text around each size of length prefix", [126, 128, 16_383, 16_384, 2_097_152].map((size) => ["é".padEnd(size)])],
    ["the deepest value allowed", nested(MAX_VALUE_DEPTH)],
  ])("%s survives the wire", (_name, value) => {
    expect(decodeStruct(encodeStruct({ value }))).toStrictEqual({ value });
  });

  test("the stock Struct class reads what we write, and the other way round", () => {
    const maps = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 5, stringUnit: "grapheme" }));
    const plain = maps.map((map) => JSON.stringify(map)).filter((text) => !text.includes("__proto__"));
    const property = fc.property(plain, (text) => {
      const map = JSON.parse(text);
      expect(JSON.stringify(decodeStruct(encodeStruct(map)))).toBe(text);
      expect(Struct.deserializeBinary(encodeStruct(map)).toJavaScript()).toEqual(map);
      expect(decodeStruct(Struct.fromJavaScript(map).serializeBinary())).toEqual(map);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("a deeper value is refused", () => {
    expect(() => encodeStruct(nested(MAX_VALUE_DEPTH + 2))).toThrow(/nested more than 500/);
  });

  test("bytes that are cut short are refused", () => {
    const bytes = encodeStruct({ a: [1, "two", { three: true }] });
    for (let size = 1; size < bytes.length; size++) expect(() => decodeStruct(bytes.subarray(0, size))).toThrow();
  });
});

describe("messages", () => {
  test.each([
    [
      RegisterResourceRequest,
      {
        name: "é",
        protect: false,
        propertyDependencies: { a: { urns: ["x", "y"] }, b: {} },
        aliases: [{ spec: { noParent: true } }, { urn: "u" }],
        replacementTrigger: null,
      },
    ],
    [DiffResponse, { changes: "some", detailedDiff: { a: { kind: "add" }, b: { kind: "updateReplace" } } }],
    [ReadResponse, { inputs: {} }],
    [ReadResponse, {}],
    [RunRequest, { parallel: -1, config: { "a:empty": "", "a:marked": "\uFEFFtext" } }],
    [DeploymentInfo, { supportedFeatures: ["secrets", "errorHooks"] }],
  ] as [any, any][])("message %# decodes to what `complete` gives", (type, init) => {
    expect(decode(type, encode(type, init))).toStrictEqual(complete(type, init));
  });

  test("packed enums are read, and unknown members and fields are skipped", () => {
    const bytes = Uint8Array.from([0x42, 3, 0, 99, 7, 0x78, 1]);
    expect(decode(DeploymentInfo, bytes).supportedFeatures).toEqual(["secrets", "transforms"]);
  });
});
