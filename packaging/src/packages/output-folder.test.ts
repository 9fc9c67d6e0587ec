import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { folderChanges, updateFolder } from "./output-folder.js";

let base, folder;
beforeEach(() => {
  base = mkdtempSync(join(tmpdir(), "purlin-folder-"));
  folder = join(base, "out");
});
afterEach(() => rmSync(base, { recursive: true }));

const files = (texts) => new Map(Object.entries(texts).map(([path, content]) => [path, { content }]));
const listing = () => readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
const write = (path, content) => writeFileSync(join(folder, path), content);

test("generating again removes our stale files and nobody else's, and leaves unchanged ones alone", () => {
  updateFolder(folder, files({ "same.js": "1", "changed.js": "1", "a/b/old.js": "1", "c/old.js": "1" }));
  write("c/notes.txt", "mine");
  const { ino } = statSync(join(folder, "same.js"));
  const next = files({ "same.js": "1", "changed.js": "2" });
  expect(folderChanges(folder, next)).toEqual({ outdated: ["changed.js"], obsolete: ["a/b/old.js", "c/old.js"] });
  updateFolder(folder, next);
  expect(listing()).toEqual([".purlin-files.json", "c", "c/notes.txt", "changed.js", "same.js"]);
  expect(statSync(join(folder, "same.js")).ino).toBe(ino);
  expect(folderChanges(folder, next)).toEqual({ outdated: [], obsolete: [] });
});

test("reads version 1 of the file list, and takes a CRLF checkout as unchanged", () => {
  mkdirSync(folder);
  write(".purlin-files.json", '{ "version": 1, "files": ["a.js", "old.js"] }');
  write("a.js", "1\r\n");
  write("old.js", "");
  expect(folderChanges(folder, files({ "a.js": "1\n" }))).toEqual({ outdated: [], obsolete: ["old.js"] });
});

test("refuses to overwrite a file of the user's, and writes nothing", () => {
  mkdirSync(folder);
  write("README.md", "mine");
  expect(() => updateFolder(folder, files({ "a.js": "1", "README.md": "ours" }))).toThrow("was not made by Purlin");
  expect(listing()).toEqual(["README.md"]);
});

test("follows no link and no listed path out of the folder", () => {
  const outside = join(base, "outside.js");
  writeFileSync(outside, "mine");
  updateFolder(folder, files({ "a.js": "1" }));
  rmSync(join(folder, "a.js"));
  symlinkSync(outside, join(folder, "a.js"));
  updateFolder(folder, files({ "a.js": "2" }));
  symlinkSync(base, join(folder, "module"));
  expect(() => updateFolder(folder, files({ "module/outside.js": "2" }))).toThrow("This link was not made by Purlin");
  write(".purlin-files.json", '{ "version": 1, "files": ["../outside.js"] }');
  expect(() => updateFolder(folder, files({}))).toThrow("damaged");
  expect(readFileSync(outside, "utf8")).toBe("mine");
});

test("explains a folder that cannot be made", () => {
  writeFileSync(folder, "a file");
  expect(() => updateFolder(join(folder, "nodejs"), files({ "a.js": "" }))).toThrow(
    expect.objectContaining({ code: "file/unusable" }),
  );
});
