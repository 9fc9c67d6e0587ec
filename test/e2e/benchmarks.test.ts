import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../support/files.js";
import { must } from "../support/process.js";

// They share helpers with the tests, but run outside Vitest.
test("every benchmark loads", async () => {
  const files = readdirSync(join(repoRoot, "test/bench")).filter((name) => name.endsWith(".bench.ts"));
  const load = `for (const file of ${JSON.stringify(files)}) console.log(typeof require("./test/bench/" + file).benchmark);`;
  const env = { ...process.env, TSX_TSCONFIG_PATH: "test/tsconfig.json" };
  const { stdout } = await must([process.execPath, "--import", "tsx", "--eval", load], { cwd: repoRoot, env });
  expect(stdout.trim().split("\n")).toEqual(files.map(() => "function"));
});
