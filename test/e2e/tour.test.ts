import { expect, test } from "vitest";
import { repoRoot } from "../support/files.js";
import { must } from "../support/process.js";
import { cleanEnv } from "../support/project.js";

test("the tour of `npm start` deploys, changes and destroys", async () => {
  const { stdout } = await must(["npm", "start", "--silent", "--ignore-scripts"], { cwd: repoRoot, env: cleanEnv() });
  expect(stdout).toMatch(/gen-sdk.*"copies":1.*"copies":3.*deleted/s);
});
