import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { addToOutFile, checkOutFile, TYPESCRIPT_FILES } from "../import-code/out-file.js";
import { writeUserFile } from "../../../../base/support/src/files/user-files.js";

const GRAPH = { isEarlierOutput: (start) => start.startsWith("graph") };

function folderWith(files) {
  const cwd = scratch();
  writeFiles(cwd, files);
  const notices = [];
  const contents = () =>
    Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "utf8")]));
  return { cwd, notices, contents, notice: (message) => notices.push(message) };
}

test.each([
  ["an earlier output", { out: "graph 1" }, {}],
  ["an empty file", { out: "" }, {}],
  ["the user's code", { out: "code" }, { "out.bak": "code" }],
  ["code that has a backup", { out: "code", "out.bak": "older" }, { "out.bak": "older", "out.bak.bak": "code" }],
])("an output over %s loses nothing", async (_name, before, kept) => {
  const folder = folderWith(before);
  await writeUserFile(folder, "out", "graph 2", GRAPH);
  expect(folder.contents()).toEqual({ out: "graph 2", ...kept });
  expect(folder.notices).toHaveLength(Math.min(1, Object.keys(kept).length));
});

test("a private output is private over a file that was not", async () => {
  const folder = folderWith({ out: "graph 1" });
  await writeUserFile(folder, "out", "graph 2", { ...GRAPH, private: true });
  expect(statSync(join(folder.cwd, "out")).mode & 0o077).toBe(0);
});

test("imported code is added to a program, once, without a second import of its package", () => {
  const program = "import * as system from 'purlin/system';\n// mine\n";
  const declaration = 'const motd = new system.File("motd", {});\n';
  const folder = folderWith({ "index.ts": program });
  const code = `import * as system from "purlin/system";\n\n${declaration}`;
  addToOutFile(folder.cwd, "index.ts", code, TYPESCRIPT_FILES);
  addToOutFile(folder.cwd, "index.ts", code, TYPESCRIPT_FILES);
  expect(folder.contents()).toEqual({ "index.ts": `${program}\n${declaration}` });
});

test("imported code is refused a file of another language, before the import", () => {
  expect(() => checkOutFile(folderWith({ "index.js": "// mine" }).cwd, "index.js", TYPESCRIPT_FILES)).toThrow(
    "Nothing was imported",
  );
});
