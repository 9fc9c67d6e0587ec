import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { programFolder, runHosted } from "../../support/hosted.js";

const SOURCE = 'export const ran = "source";';
const BY_HAND = 'exports.ran = "output";';
const COMPILED = `Object.defineProperty(exports, "__esModule", { value: true });\n${BY_HAND}`;
const MAIN_IN_BIN = {
  "package.json": '{ "main": "bin/index.js" }',
  "tsconfig.json": '{ "compilerOptions": { "outDir": "bin" } }',
  "index.ts": SOURCE,
  "bin/index.js": COMPILED,
};

test.each([
  ["an old index.js gives way to index.ts", { "index.ts": SOURCE, "index.js": BY_HAND }, "index.js", {}, "source"],
  [
    "so does a compiled one that a checkout made new",
    { "index.ts": SOURCE, "index.js": COMPILED },
    "index.ts",
    {},
    "source",
  ],
  [
    "so does one that package.json names",
    { "package.json": '{ "main": "index.js" }', "index.ts": SOURCE, "index.js": COMPILED },
    "index.js",
    {},
    "source",
  ],
  [
    "a newer index.js by hand is doubted",
    { "index.ts": SOURCE, "index.js": BY_HAND },
    "index.ts",
    {},
    /may be index\.ts/,
  ],
  [
    "`main` settles which it is",
    { "index.ts": SOURCE, "index.js": BY_HAND },
    "index.ts",
    { main: "index.js" },
    "output",
  ],
  ["fresh output in outDir runs", MAIN_IN_BIN, "index.ts", {}, "output"],
  [
    "stale output in outDir is doubted",
    MAIN_IN_BIN,
    "bin/index.js",
    {},
    /bin\/index\.js ran, but its source index\.ts/,
  ],
  [
    "so is a bundle with no source map",
    { "dist/main.js": "// app/net.ts\n", "app/net.ts": "" },
    "dist/main.js",
    { main: "dist/main.js" },
    /its source app\/net\.ts/,
  ],
  [
    "so is a stale bundle that is loaded late",
    {
      "index.js": 'exports.ran = "output"; setTimeout(() => require("./lib/all.js"));',
      "lib/all.js": "",
      "lib/all.js.map": '{ "sources": ["../src/net.ts"] }',
      "src/net.ts": "",
    },
    "lib/all.js",
    {},
    /lib\/all\.js ran, but its source src\/net\.ts/,
  ],
])("%s", async (_name, files, older, options, expected) => {
  const dir = programFolder(files);
  utimesSync(join(dir, older), 1000, 1000);
  const { outputs, doubts, errors } = await runHosted(dir, { options: { typecheck: false }, ...options });
  expect(errors).toEqual([]);
  if (typeof expected === "string") expect({ ran: outputs.ran, doubts }).toEqual({ ran: expected, doubts: [] });
  else expect(doubts[0]).toMatch(expected);
});
