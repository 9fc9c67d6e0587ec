import fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "yaml";
import { MEGABYTE } from "../limits.js";
import { readYaml } from "./read.js";
import { skimForLimits } from "./skim.js";
import { YamlSource } from "./source.js";

const LIMITS = { depth: 10, values: 100, megabytes: 1000 / MEGABYTE };
const skim = (text, limits = LIMITS) => skimForLimits(new YamlSource(text, limits, () => ({ file: "f" })));
const lines = (count, lineAt) => Array.from({ length: count }, (_, n) => lineAt(n)).join("\n");
const START = `# [it's\n---\nnote: it's [\n  "odd\nscript: |\n  "[\n\n  '\nlist:\n- "a\\"[": 'b'' ['\n`;

test.each([
  ["brackets", `a: ${"[".repeat(12)}`, "levels deep"],
  ["indentation", lines(12, (n) => `${" ".repeat(n)}a:`), "levels deep"],
  ["dashes", `a:\n${"- ".repeat(12)}`, "levels deep"],
  ["levels of aliases", lines(11, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`), "levels deep"],
  ["items", `a: [${"1,".repeat(101)}]`, "values"],
  ["aliases", lines(9, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`), "values"],
  ["merges", lines(9, (n) => `a${n + 1}: &a${n + 1}\n  <<:\n  - *a${n}\n  - *a${n}`), "values"],
  ["aliases of a text", `a: &a |\n  ${"x".repeat(300)}\nb: [*a, *a, *a]`, "aliases written out"],
])("skimming finds too many %s after awkward text", (_name, end, problem) => {
  expect(() => skim(START + end)).toThrow(problem);
});

test("skimming counts no level for a merge", () => {
  const text = `a0: &a0 {k: 1}\n${lines(12, (n) => `a${n + 1}: &a${n + 1}\n  <<: ${n % 2 ? `*a${n}` : `[*a${n}]`}`)}`;
  expect(() => skim(text, { ...LIMITS, values: 1000 })).not.toThrow();
});

function sizeOf(value) {
  if (typeof value !== "object" || value === null) return { values: 1, depth: 0, characters: String(value).length };
  const members = Object.values(value).map(sizeOf);
  const keys = Array.isArray(value) ? "" : Object.keys(value).join("");
  return {
    values: members.reduce((sum, { values }) => sum + values, 1),
    depth: Math.max(0, ...members.map(({ depth }) => depth + 1)),
    characters: members.reduce((sum, { characters }) => sum + characters, keys.length),
  };
}

test("skimming refuses no file that is just within its limits", () => {
  const pieces = ["- ", ": ", "[", "]", "{", ",", '"', "'", "\\", " #", "\n", "  ", "*a1", "&a1 ", "|", "x".repeat(20)];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      text,
      fc.array(tie("tree"), { maxLength: 3 }),
      fc.dictionary(text, tie("tree"), { maxKeys: 3 }),
    ),
  }));
  const style = fc.record({
    collectionStyle: fc.constantFrom("any", "any", "flow"),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED"),
    defaultKeyType: fc.constant("PLAIN"),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(0, 25),
  });
  const property = fc.property(tree, tree, style, (shared, other, options) => {
    const written = new Document({ shared, other, again: [shared, shared] }).toString(options);
    const { values, depth, characters } = sizeOf(
      readYaml(written, "f", { depth: 99, values: 1e6, megabytes: 1 }).value,
    );
    const limits = { values, depth, megabytes: characters / MEGABYTE };
    expect(() => skim(written, limits), written).not.toThrow();
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
