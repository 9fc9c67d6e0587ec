import { readFileSync, truncateSync, utimesSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { CachingLoader } from "./loader.js";

const nodeRequire = createRequire(__filename);

function sample() {
  const folder = scratch();
  const cache = join(folder, "cache/code");
  writeFiles(folder, {
    "a.js": '#!/usr/bin/env node\nexports.name = "a"; exports.b = require("./b"); exports.fail = () => new Error();',
    "b.js": 'exports.cycle = require("./a.js").name; exports.data = require("./data.json");',
    "data.json": "1",
  });
  const loadAfresh = (): any => {
    for (const name of ["a.js", "b.js"]) delete nodeRequire.cache[join(folder, name)];
    const loader = new CachingLoader(folder, cache);
    const exports = loader.require({ filename: join(folder, "main.js") } as never, "./a.js");
    loader.save();
    return exports;
  };
  return { folder, cache, loadAfresh };
}

test("modules load as under Node, with true lines, and Node sees the same instances", () => {
  const { folder, cache, loadAfresh } = sample();
  loadAfresh();
  const saved = readFileSync(cache);
  const a = loadAfresh();
  expect(a.b).toEqual({ cycle: "a", data: 1 });
  expect(a.fail().stack).toContain("a.js:2:");
  expect(nodeRequire(join(folder, "a.js"))).toBe(a);
  expect(readFileSync(cache).equals(saved)).toBe(true);
});

test("an edit that keeps a file's length is seen", () => {
  const { folder, loadAfresh } = sample();
  loadAfresh();
  const file = join(folder, "a.js");
  writeFiles(folder, { "a.js": readFileSync(file, "utf8").replace('= "a"', '= "z"') });
  utimesSync(file, 1, 1);
  expect(loadAfresh().name).toBe("z");
});

test("a cache that is cut short, or cannot be written, does no harm", () => {
  const { cache, loadAfresh } = sample();
  loadAfresh();
  truncateSync(cache, readFileSync(cache).length - 10);
  expect(loadAfresh().name).toBe("a");
  const blocked = sample();
  writeFiles(blocked.folder, { cache: "a file in the folder's place" });
  expect(blocked.loadAfresh().name).toBe("a");
});
