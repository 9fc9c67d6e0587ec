import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { expect, test } from "vitest";
import { escapeKey } from "../diagnostics.js";
import { readSchema } from "./index.js";

const JSON_TEXT = '{\n  "name": "shop",\n  "keywords": ["a", "b"]\n}\n';
const YAML_TEXT = "# A shop\nname: shop\nkeywords: [a, b]\n";

test.each([
  ["JSON", "s.json", JSON_TEXT],
  ["gzipped JSON", "s.json.gz", gzipSync(JSON_TEXT)],
  ["gzipped YAML with no extension", "s", gzipSync(YAML_TEXT)],
  ["YAML", "s.yaml", YAML_TEXT],
  ["a BOM and CRLF", "s.json", `\uFEFF${JSON_TEXT.replaceAll("\n", "\r\n")}`],
  ["UTF-16", "s.json", Buffer.from(`\uFEFF${JSON_TEXT}`, "utf16le")],
  ["comments", "s.json", '/* "x": [ */ {\n"name": "shop", // }\n"keywords": ["a", "b"] }'],
])("reads %s, and knows its lines", async (_name, file, content) => {
  const document = await readSchema(Buffer.from(content), file);
  expect(document.value).toEqual({ name: "shop", keywords: ["a", "b"] });
  const positions = document.locate(["/keywords/1", "/name/missing"]);
  expect([positions.get("/keywords/1").line, positions.get("/name/missing").line]).toEqual([3, 2]);
});

const mergeBomb = Array.from({ length: 40 }, (_, n) => `m${n + 1}: &m${n + 1} { <<: [*m${n}, *m${n}] }`).join("\n");
const aliasBomb = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(9)}]`).join("\n");

test.each([
  ["an empty file", "s.json", " \n", { code: "schema/syntax", message: "The file is empty." }],
  ["a missing comma", "s.json", '{\n"a": 1\n"b": 2}', { code: "schema/syntax", line: 3, column: 1 }],
  ["a trailing comma", "s.json", '{"a": 1,\n}', { code: "schema/syntax", line: 2 }],
  ["a text that is cut short", "s.json", '{"a": {"b', { code: "schema/syntax" }],
  ["only a comment", "s.json", "// nothing", { code: "schema/syntax" }],
  ["bad YAML", "s.yaml", "a: 1\n b: [", { code: "schema/syntax" }],
  ["two YAML documents", "s.yaml", "a: 1\n---\nb: 2", { code: "schema/syntax", line: 2 }],
  ["damaged gzip", "s.gz", gzipSync(JSON_TEXT).subarray(0, 20), { code: "schema/syntax" }],
  ["binary data", "s.json", Buffer.from([200, 201, 202]), { code: "schema/syntax" }],
  ["10,000 levels of JSON", "s.json", '{"a":'.repeat(10_000) + "1" + "}".repeat(10_000), { code: "schema/limit" }],
  ["10,000 open brackets", "s.json", "[".repeat(10_000), { code: "schema/limit" }],
  ["10,000 levels of YAML", "s.yaml", `a: ${"[".repeat(10_000)}${"]".repeat(10_000)}`, { code: "schema/limit" }],
  ["YAML that holds itself", "s.yaml", "a: &a\n  b: *a", { code: "schema/limit" }],
  ["aliases that multiply", "s.yaml", `k0: &k0 x\n${aliasBomb}`, { code: "schema/limit" }],
  ["merges that double", "s.yaml", `m0: &m0 { a: 1 }\n${mergeBomb}`, { code: "schema/limit" }],
])("refuses %s", async (_name, file, content, diagnostic) => {
  await expect(readSchema(Buffer.from(content), file)).rejects.toMatchObject({
    diagnostics: [{ file, ...diagnostic }],
  });
});

function pathsIn(value, path = []) {
  const children = typeof value === "object" && value !== null ? Object.entries(value) : [];
  const step = (key) => (Array.isArray(value) ? Number(key) : key);
  return [path, ...children.flatMap(([key, child]) => pathsIn(child, [...path, step(key)]))];
}

test("finds every place where jsonc-parser does", async () => {
  const property = fc.asyncProperty(fc.jsonValue(), fc.nat(), async (value, pick) => {
    const text = JSON.stringify({ value });
    const paths = pathsIn(JSON.parse(text));
    const path = paths[pick % paths.length];
    const pointer = path.map((key) => `/${escapeKey(String(key))}`).join("");
    const node = findNodeAtLocation(parseTree(text), path);
    const { offset } = node.parent?.type === "property" ? node.parent : node;
    expect((await readSchema(text, "s.json")).locate([pointer]).get(pointer)).toEqual({ line: 1, column: offset + 1 });
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});
