import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { inferWithCache } from "./cached.js";
import { entryOf, withHeader } from "./folder.js";

const inferSchema = vi.hoisted(() => vi.fn());
vi.mock("./infer.js", () => ({ inferSchema }));

test("a schema is inferred again only after a file that it came from has changed", async () => {
  const [folder, cache] = [scratch(), scratch()];
  writeFiles(folder, { "package.json": '{ "name": "@acme/shop" }', "index.ts": "", "types.ts": "" });
  vi.spyOn(Date, "now").mockReturnValue(Infinity);
  inferSchema.mockImplementation(({ header }) => ({ schema: header, files: [join(folder, "types.ts")] }));
  const edits = [
    {},
    {},
    { "notes.md": "" },
    { "types.ts": "1" },
    { "tsconfig.json": "{}" },
    { "package.json": '{ "name": "b" }' },
  ];
  const counts = [];
  for (const edit of edits) {
    writeFiles(folder, edit as Record<string, string>);
    await inferWithCache({ folder, entry: entryOf(folder), header: withHeader(folder) }, cache);
    counts.push(inferSchema.mock.calls.length);
  }
  expect(counts).toEqual([1, 1, 1, 2, 3, 4]);
});

test.each([
  ['{ "name": "2shop" }', /"2shop" cannot be the name/],
  ['{\n "name": }', /package\.json.* not valid JSON/],
  ['{ "version": 1 }', /"version" must be a string/],
  ["[]", /not valid JSON/],
])("refuses the manifest %j", (text, message) => {
  const folder = scratch();
  writeFiles(folder, { "package.json": text });
  expect(() => withHeader(folder)).toThrow(message);
});
