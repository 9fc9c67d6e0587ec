import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { busyRun, PREVIEW, recordOf } from "../../../display/src/test-support/runs.js";
import { readImportFile } from "./document.js";
import { importFileForCreates } from "./from-preview.js";
import { resolveImports } from "./request.js";

const PROVIDER = "urn:pulumi:dev::proj::pulumi:providers:shop::east";
const shelf = { type: "shop:index:Shelf", name: "a", id: "s-1" };

function read(content) {
  const folder = scratch();
  writeFiles(folder, { "import.json": typeof content === "string" ? content : JSON.stringify(content, undefined, 1) });
  return resolveImports(readImportFile(folder, "import.json"), { stack: "dev", project: "proj", protect: true });
}

test("parents come first, whatever the order in the file", () => {
  const { entries } = read({
    nameTable: { east: PROVIDER },
    resources: [
      { ...shelf, logicalName: "2nd shelf", parent: "aisle", provider: "east" },
      { type: "my:index:Aisle", name: "aisle", component: true },
    ],
  });
  expect(entries.map(({ urn }) => urn)).toEqual([
    "urn:pulumi:dev::proj::my:index:Aisle::aisle",
    "urn:pulumi:dev::proj::my:index:Aisle$shop:index:Shelf::2nd shelf",
  ]);
  expect(entries[1]).toMatchObject({ label: "a", spec: { provider: PROVIDER, parent: entries[0].urn, protect: true } });
});

test("a BOM and CRLF are read, and an ID written as a number keeps its digits", () => {
  const text = '\uFEFF{"resources": [\r\n{"type": "shop:index:Shelf", "name": "a", "id": 12345678901234567890}\r\n]}';
  expect(read(text).entries[0].spec.id).toBe("12345678901234567890");
});

test.each([
  [{ resources: [] }, "There is nothing to import"],
  [{ resource: [shelf] }, 'Did you mean "resources"?'],
  [{ resources: [{ ...shelf, id: undefined }] }, 'import.json:3:3: The resource "a" has no ID'],
  [{ resources: [{ ...shelf, type: "Shelf" }] }, "A type looks like"],
  [{ resources: [shelf, shelf] }, "is listed twice"],
  [{ resources: [{ ...shelf, parent: "a" }] }, "is its own ancestor"],
  [{ resources: [shelf, { ...shelf, name: "b", parent: "aa" }] }, 'Did you mean "a"?'],
  [{ resources: [{ ...shelf, provider: "east" }] }, "names no provider"],
  [{ resources: [{ ...shelf, inputs: {} }] }, "is not supported"],
  [{ nameTable: { east: "east" }, resources: [shelf] }, "is not a URN"],
])("%j is explained", (document, words) => {
  expect(() => read(document)).toThrow(words);
});

test("the file of `preview --import-file` is accepted once its IDs are filled in", () => {
  const text = importFileForCreates(recordOf(PREVIEW, busyRun()));
  expect(() => read(text)).toThrow('"cache" has no ID');
  expect(read(text.replaceAll("<PLACEHOLDER>", "1")).entries.map(({ urn }) => urn)).toEqual([
    "urn:pulumi:dev::proj::my:index:Site$shop:index:Item::cache",
    "urn:pulumi:dev::proj::shop:index:Item::journal",
  ]);
});
