import { expect, test } from "vitest";
import { bindSpec } from "../bind/index.js";
import { changelogOf } from "./changelog.js";
import { diffPackages } from "./index.js";

const text = { type: "string" };
const fixed = { ...text, willReplaceOnChanges: true };
const kit = (purlin) => ({ language: { purlin } });
const disk = { $ref: "#/types/shop:index:Disk", willReplaceOnChanges: true };

function shop(inputProperties, { fields = {}, resource = {}, references = [] } = {}) {
  const types = { "shop:index:Disk": { type: "object", properties: { size: text, ...fields } } };
  return bindSpec(
    { name: "shop", types, resources: { "shop:index:Box": { inputProperties, ...resource } } },
    { references },
  );
}

test.each([
  ["a default on an input that replaces", "major", shop({ a: fixed }), shop({ a: { ...fixed, default: "x" } })],
  ["a new such input with a default", "major", shop({}), shop({ a: { ...fixed, default: "x" } })],
  ["one with a variable", "major", shop({}), shop({ a: { ...fixed, defaultInfo: { environment: ["A"] } } })],
  ["one with no default", "minor", shop({}), shop({ a: fixed })],
  ["a default on an input that updates", "minor", shop({}), shop({ a: { ...text, default: "x" } })],
  [
    "a default inside an input that replaces",
    "major",
    shop({ disk }),
    shop({ disk }, { fields: { a: { ...text, default: "x" } } }),
  ],
  [
    "a default where nothing updates",
    "major",
    shop({}),
    shop({ a: { ...text, default: "x" } }, { resource: kit({ neverUpdated: true }) }),
  ],
  ["an input that now replaces", "major", shop({ a: text }), shop({ a: fixed })],
  ["a rename", "minor", shop({ a: text }), shop({ a: text, b: { ...text, ...kit({ renamedFrom: ["a"] }) } })],
  [
    "a rename that drops the old name",
    "major",
    shop({ a: text }),
    shop({ b: { ...text, ...kit({ savedAs: ["a"] }) } }),
  ],
  [
    "an earlier name that is forgotten",
    "major",
    shop({ b: { ...text, ...kit({ savedAs: ["a"] }) } }),
    shop({ b: text }),
  ],
])("%s is %s", (_, bump, before, after) => {
  expect(diffPackages(before, after).bump).toBe(bump);
});

function using(version, properties) {
  const types = { "net:index:Rule": { type: "object", properties } };
  const references = properties ? [bindSpec({ name: "net", version, types })] : [];
  return shop({ rule: { $ref: `/net/v${version}/schema.json#/types/net:index:Rule` } }, { references });
}

test.each([
  ["a new major version", "major", using("1.0.0"), using("2.0.0")],
  ["a new line below 1.0.0", "major", using("0.1.0"), using("0.2.0")],
  ["a new minor version", "patch", using("1.0.0"), using("1.1.0")],
  ["a new field", "minor", using("1.0.0", { a: text }), using("1.1.0", { a: text, b: text })],
  ["a lost field", "major", using("1.0.0", { a: text }), using("1.1.0", { b: text })],
])("%s of a referenced package is %s", (_, bump, before, after) => {
  expect(diffPackages(before, after).bump).toBe(bump);
});

test("a changelog has a section for each size of change, and no markup of the schema", () => {
  const diff = diffPackages(shop({ a: text, c: text }), shop({ b: text, c: { ...text, default: "`<b>`" } }));
  expect(changelogOf(diff, "2.0.0").split("\n").filter(Boolean)).toEqual([
    "## 2.0.0",
    "### Breaking changes",
    "- The input `a` of the resource `shop:index:Box` was removed.",
    "### Additions",
    expect.stringContaining('to "\\`\\<b\\>\\`".'),
    "- The input `b` of the resource `shop:index:Box` was added.",
  ]);
});

test("a changelog shows a language's code as code", () => {
  const change = { bump: "major", kind: "language", pointer: "", message: "It changed from `A *int` to `A []int`." };
  expect(changelogOf({ bump: "major", changes: [change] }, "2.0.0")).toContain(`- ${change.message}`);
});

test("a renamed resource is one change, which breaks only if the old name goes", () => {
  const release = (resources) => bindSpec({ name: "shop", resources });
  const alias = (name) => ({ aliases: [{ type: `shop:index:${name}` }] });
  const changesTo = (resources) => {
    const after = release({ "shop:index:Crate": alias("Box"), ...resources });
    return diffPackages(release({ "shop:index:Box": {} }), after).changes.map(({ bump, kind }) => `${bump} ${kind}`);
  };
  expect(changesTo({})).toEqual(["major renamed"]);
  const kept = { ...alias("Crate"), deprecationMessage: "Use Crate." };
  expect(changesTo({ "shop:index:Box": kept })).toEqual(["minor renamed", "minor deprecation"]);
  expect(changesTo({ "shop:index:Box": {} })).toEqual(["minor added"]);
});
