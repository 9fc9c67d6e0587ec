import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { definitions } from "../../schema/scripts/meta-schema.js";
import { filesUnder, root } from "../../scripts/workspaces.js";
import { generate, goldenModel, goldenNames } from "../scripts/generate-golden.js";

test("the goldens are what the generator writes, and nothing more (`npm run generate` rewrites them)", async () => {
  const { files } = await generate();
  const committed = filesUnder(join(root, "codegen/golden"))
    .filter((path) => !/^[^/]+\/(schema\.yaml|flags\.json)$/.test(path))
    .map((path) => `codegen/golden/${path}`);
  expect(committed).toEqual([...files.keys()].sort());
  for (const [path, text] of files) expect(text, path).toBe(readFileSync(join(root, path), "utf8"));
});

/** Accepted, but of no meaning in that place: editors' hints, lists that the format dropped, and shared keys. */
const MEANINGLESS = [
  "package.$schema",
  "namedType.plain",
  "object.plain",
  "object.isOverlay",
  "object.overlaySupportedLanguages",
  "resource.plain",
  "resource.plainInputs",
  "resource.language.nodejs",
  "resource.language.nodejs.requiredInputs",
  "resource.language.nodejs.requiredOutputs",
];

const SECTIONS = { types: "namedType", resources: "resource", functions: "function" };

function fieldsOf(shape, place) {
  if (shape.items) return fieldsOf(shape.items, place);
  return Object.entries(shape.properties ?? {}).flatMap(([key, inner]) => {
    return [`${place}.${key}`, ...fieldsOf(inner, `${place}.${key}`)];
  });
}

function fieldsUsed(value, shape, place) {
  if (typeof value !== "object") return [];
  if (shape.$ref) return fieldsUsed(value, definitions[shape.$ref], shape.$ref);
  const element = shape.items ?? shape.additionalProperties;
  if (element) return Object.values(value).flatMap((item) => fieldsUsed(item, element, place));
  return Object.entries(value).flatMap(([key, item]) => {
    const isSection = place === "package" && key in SECTIONS;
    const inner = isSection ? { additionalProperties: { $ref: SECTIONS[key] } } : shape.properties?.[key];
    return inner ? [`${place}.${key}`, ...fieldsUsed(item, inner, `${place}.${key}`)] : [];
  });
}

test("some golden uses each field of the schema format, and each option of Node.js", async () => {
  const models = await Promise.all(goldenNames.map(goldenModel));
  const used = new Set(models.flatMap(({ spec }) => fieldsUsed(spec, definitions.package, "package")));
  // A result is an object or a type, and has no field of its own.
  const kinds = Object.keys(definitions).filter((kind) => kind !== "result");
  const fields = kinds.flatMap((kind) => fieldsOf(definitions[kind], kind));
  expect(fields).toContain("package.language.nodejs.moduleToPackage");
  expect(new Set(fields.filter((field) => !used.has(field)))).toEqual(new Set(MEANINGLESS));
});
