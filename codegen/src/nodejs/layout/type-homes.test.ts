import { bindSpec } from "@purlin/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nodejs } from "../index.js";

const TYPES = ["Limits", "CartLine", "CartLineTax", "CartLineTaxRate", "GetCartLine"];
const RESOURCES = ["Cart", "CartLine", "Basket"];

/** Each use is a property of a resource, a function or a type. */
function schemaOf(uses, compatibility) {
  const propertiesOf = (user) => {
    const used = uses.filter((use) => use.user === user);
    return Object.fromEntries(used.map(({ type }) => [type, { $ref: `#/types/shop:index:${type}` }]));
  };
  const section = (names, specOf) => Object.fromEntries(names.map((name) => [`shop:index:${name}`, specOf(name)]));
  return {
    name: "shop",
    language: { nodejs: { compatibility } },
    types: section(TYPES, (name) => ({ type: "object", properties: propertiesOf(`type ${name}`) })),
    resources: section(RESOURCES, (name) => ({ inputProperties: propertiesOf(name), properties: propertiesOf(name) })),
    functions: section(["getCart"], (name) => ({ inputs: { properties: propertiesOf(name) }, outputs: {} })),
  };
}

/** What a compiler may write into a library's declarations, such as `cart.d.ts outputs.CartLine`. */
function typeNames(spec, keyword) {
  const names = [];
  for (const [path, text] of nodejs.generate(bindSpec(spec))) {
    if (!path.endsWith(".d.ts") || path.startsWith("types/")) continue;
    for (const [, section, body] of text.matchAll(/^export declare namespace (\w+) \{$([^]*?)^\}/gm)) {
      const found = body.matchAll(new RegExp(`export (?:${keyword}) (\\w+)`, "g"));
      names.push(...Array.from(found, ([, name]) => `${path} ${section}.${name}`));
    }
  }
  return names;
}

test("a type keeps the path that it was declared under when uses are added", () => {
  const user = fc.constantFrom(...RESOURCES, "getCart", ...TYPES.map((name) => `type ${name}`));
  const uses = fc.array(fc.record({ user, type: fc.constantFrom(...TYPES) }), { minLength: 2, maxLength: 8 });
  const survives = fc.property(uses, uses, fc.constantFrom(undefined, "tfbridge20"), (first, added, mode) => {
    const later = typeNames(schemaOf([...first, ...added], mode), "interface|import");
    expect(later).toEqual(expect.arrayContaining(typeNames(schemaOf(first, mode), "interface")));
  });
  fc.assert(survives, { seed: 1, numRuns: 80 });
});
