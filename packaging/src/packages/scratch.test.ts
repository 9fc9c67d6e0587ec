import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot, scratch } from "../../../test/support/files.js";

test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s removes the folder, and still ends the process", (signal) => {
  const TMPDIR = scratch();
  const script = `require(process.argv[1]).withScratchFolder(async (folder) => {
    fs.writeFileSync(folder + "/.npmrc", "token");
    process.kill(process.pid, "${signal}");
    await timers.promises.setTimeout(60_000);
  });`;
  const module = join(repoRoot, "dist/packaging/src/packages/scratch.js");
  expect(spawnSync(process.execPath, ["-e", script, module], { env: { TMPDIR } }).signal).toBe(signal);
  expect(readdirSync(TMPDIR)).toEqual([]);
});
