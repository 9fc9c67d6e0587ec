import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { readTsconfig } from "./tsconfig.js";

const BASE = '{\r\n  // shared\r\n  "compilerOptions": { "paths": { "@lib/*": ["../lib/*"], }, },\r\n}';

function readWith(base: string | Buffer) {
  const dir = scratch();
  writeFiles(dir, { "tsconfig.json": '{ "extends": "./config/base" }', "config/base.json": base });
  return { dir, read: () => readTsconfig(join(dir, "tsconfig.json"), dir) };
}

test.each([
  ["UTF-8", BASE],
  ["UTF-8 with a byte order mark", `\uFEFF${BASE}`],
  ["UTF-16", Buffer.from(`\uFEFF${BASE}`, "utf16le")],
])("inherited settings in %s apply", (_name, base) => {
  const { dir, read } = readWith(base);
  expect(read().matchPaths("@lib/tags")).toEqual([join(dir, "lib/tags")]);
});

test("a mistake in an inherited file is reported where it is", () => {
  expect(readWith('{\n"compilerOptions" {} }').read).toThrow(/^config\/base\.json:2:19: .*ColonExpected/);
});
