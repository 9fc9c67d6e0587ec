import { TARGETS } from "@purlin/codegen";
import { bindSchema, bindSpec, documentOf, formatDiagnostic } from "@purlin/schema";
import { expect, test } from "vitest";
import { nodejs } from "../../support/generated.js";

const targets = await Promise.all(Object.values(TARGETS).map((load) => load()));
const generated = (spec) => targets.flatMap((target) => [...target.generate(bindSpec(spec)).values()]).join("");

// Quadratic work on a text of this length takes longer than a test may.
const LENGTH = 100_000;
const UNITS = ["~", "` ", "<!--", '<span pulumi-lang-go="', '">', "<a ", "{{% ref ", "[", "](", " ", "\n", "# \n"];

test.each(UNITS)("a description that repeats %j is generated", (unit) => {
  const description = `<p></p><span pulumi-lang-go="\n${unit.repeat(LENGTH / unit.length)}\`\n@end`;
  const resources = { "shop:index:Item": { description } };
  expect(generated({ name: "shop", resources })).toContain("@end");
});

test.each([
  ["(\\w+_?)+/.*", `${"a".repeat(80)}`, ""],
  ["(?P<module>[[:alpha:]]+)/.*", "store/item", "store"],
  ["(.*)(?:/[^/]*)", "a/b/item", "a/b"],
])("the module format %s is read as Go reads it", (moduleFormat, written, module) => {
  const model = bindSpec({ name: "shop", meta: { moduleFormat }, resources: { [`shop:${written}:Item`]: {} } });
  expect(model.resources[0].module).toBe(module);
});

test.each(["> [a]: javascript:run()", "- [a]: command:run", "[a\nb]: javascript:run()"])(
  "%j defines no link",
  (description) => {
    const files = nodejs.generate(bindSpec({ name: "shop", resources: { "shop:index:Item": { description } } }));
    expect(files.get("item.d.ts")).toMatch(/\]\\: (javascript|command)/);
  },
);

test("no control character of a schema reaches a file or a message", () => {
  const text = "a\x1b]0;b\x07\x9b\u202e";
  // oxlint-disable-next-line no-control-regex
  const controls = /[\x07\x1b\x9b\u202e]/;
  const property = { type: "string", description: text, deprecationMessage: text, default: text };
  const inputProperties = { [text]: { ...property, defaultInfo: { environment: [text] } } };
  const spec = {
    name: "shop",
    displayName: text,
    description: text,
    license: text,
    keywords: [text],
    resources: { "shop:index:Item": { inputProperties } },
  };
  for (const target of targets) {
    const files = [...target.generate(bindSpec(spec))];
    expect(files.filter(([, content]) => controls.test(content))).toEqual([]);
  }
  const manifest = JSON.parse(nodejs.generate(bindSpec({ ...spec, homepage: "javascript:run()" })).get("package.json"));
  expect(Object.values(manifest).join()).not.toMatch(controls);
  expect(manifest.homepage).toBeUndefined();
  const broken = { ...spec, [text]: 1, meta: { moduleFormat: `(${text}` }, types: { [text]: {} } };
  const { diagnostics } = bindSchema(documentOf(broken, "schema.json"));
  expect(diagnostics.length).toBeGreaterThan(2);
  expect(diagnostics.map(formatDiagnostic).join("")).not.toMatch(controls);
});
