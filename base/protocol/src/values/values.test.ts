import { describe, expect, test } from "vitest";
import { createUrn, parseProviderReference, parseUrn, rootStackUrn, urnName, urnType } from "../urn.js";
import { Asset, OutputValue, ResourceReference, Secret, UNKNOWN } from "./index.js";
import { downgrade, formatPropertyPath, fromJson, getAtPath, parsePropertyPath, toJson, valuesEqual } from "./index.js";

const urn = createUrn("dev", "shop", undefined, "a:b:C", "name");

describe("URNs", () => {
  test("a child has its parents' types, but not the stack's", () => {
    expect(createUrn("dev", "shop", rootStackUrn("dev", "shop"), "a:b:C", "name")).toBe(urn);
    expect(createUrn("dev", "shop", urn, "a:b:D", "x")).toBe("urn:pulumi:dev::shop::a:b:C$a:b:D::x");
  });

  test("a name may hold anything", () => {
    const odd = createUrn("dev", "shop", urn, "a:b:D", "x::y$z\n");
    expect([urnType(odd), urnName(odd)]).toEqual(["a:b:D", "x::y$z\n"]);
    expect(parseProviderReference(`${odd}::id`)).toEqual({ urn: odd, id: "id" });
  });

  test.each(["", "urn:pulumi:dev::shop::name", "dev::shop::a:b:C::name"])("%j is no URN", (text) => {
    expect(parseUrn(text)).toBeUndefined();
  });
});

describe("property paths", () => {
  test.each([
    ["a.b[0].c", ["a", "b", 0, "c"]],
    ['tags["a.b"]["say \\"hi\\""]', ["tags", "a.b", 'say "hi"']],
    ["rules[*].max-age", ["rules", "*", "max-age"]],
    ['["2fa"].*', ["2fa", "*"]],
  ])("%s is read, and written back to the same path", (text, path) => {
    expect(parsePropertyPath(text)).toEqual(path);
    expect(parsePropertyPath(formatPropertyPath(path))).toEqual(path);
  });

  test.each([".a", "a.", "a..b", "a[", "a[x]", 'a["b]'])("%s is refused", (text) => {
    expect(() => parsePropertyPath(text)).toThrow(/not valid at character/);
  });

  test("a part of a secret is secret, and the prototype is not searched", () => {
    expect(getAtPath({ db: new Secret({ users: ["root"] }) }, ["db", "users", 0])).toEqual(new Secret("root"));
    expect(getAtPath({}, ["constructor"])).toBeUndefined();
  });
});

test.each([
  [{ a: null }, {}, true],
  [{}, { a: "" }, false],
  [[null], [], false],
  [new Secret("a"), "a", false],
  [new Secret({ a: 1, b: 2 }), new Secret({ b: 2, a: 1 }), true],
  [new Asset({ path: "a", hash: "1" }), new Asset({ path: "b", hash: "1" }), true],
  [new Asset({ text: "a" }), new Asset({ text: "b" }), false],
  [new ResourceReference(urn, "1"), new ResourceReference(urn, UNKNOWN), false],
])("equality, case %#", (left, right, equal) => {
  expect([valuesEqual(left, right), valuesEqual(right, left)]).toEqual([equal, equal]);
});

test("an old peer gets the nearest values that it knows", () => {
  const rich = {
    out: new OutputValue([new ResourceReference(urn, "id")], true, [urn]),
    open: new OutputValue(UNKNOWN),
  };
  const none = { secrets: false, resources: false, outputs: false };
  expect(downgrade(rich, none)).toEqual({ out: ["id"], open: UNKNOWN });
  expect(downgrade(rich, { ...none, secrets: true }).out).toEqual(new Secret(["id"]));
});

test("a secret reaches JSON only through the caller's hands", () => {
  const value = { file: new Asset({ text: "a" }), key: new OutputValue("hunter2", true) };
  expect(fromJson(toJson(value, () => "hidden"))).toEqual({ ...value, key: "hidden" });
  expect(() => JSON.stringify(new Secret("hunter2"))).toThrow(/cannot be written/);
});
