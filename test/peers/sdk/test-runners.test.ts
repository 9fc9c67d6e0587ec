import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { run } from "../../support/process.js";
import { project } from "../../support/project.js";
import { jestCli } from "../../support/published.js";

const PROGRAM = `
const purlin = require("purlin");
const { File } = require("purlin/system");
exports.note = new File("note", { path: new purlin.Config().require("path"), content: purlin.secret("pw") });
`;

const SUITE = `
const assert = require("node:assert/strict");
const purlin = require("purlin");
const { File } = require("purlin/system");
const { setAllConfig, setMocks, simulate, valueOf } = require("purlin/testing");
const newResource = ({ name, inputs }) => {
  if (name === "broken") throw new Error("thrown by the mock");
  return { id: name, state: inputs };
};
setMocks({ newResource, call: () => ({}) });
setAllConfig({ "project:path": "a.txt" });

test("mocks", async () => {
  const { note } = require("./program.js");
  assert.deepEqual(await valueOf([note.path, note.content]), ["a.txt", "pw"]);
  assert.equal(await purlin.isSecret(note.content), true);
});
test("simulate", async () => {
  const run = await simulate(() => new File("b", { path: require("node:fs/promises").realpath("/") }));
  assert.deepEqual(run.one(File).inputs, { path: "/", content: "" });
});
test("a mock that throws", () => valueOf(new File("broken", { path: "x" }).id));
test("an assertion in an apply", () => valueOf(new File("c", { path: "x" }).id.apply(() => assert.fail("asserted in apply"))));
test("a stall", () => simulate(() => new File("d", { path: new Promise(() => {}) })));
`;

test.each([
  [
    "node:test",
    async () => ["--test-reporter=tap", "suite.test.js"],
    'const { test } = require("node:test");',
    /pass 2\n# fail 3/,
  ],
  [
    "jest",
    async () => [await jestCli(), "--transform={}", "--testTimeout=60000", "--no-watchman"],
    "",
    /3 failed, 2 passed/,
  ],
  [
    "vitest",
    async () => [join(repoRoot, "node_modules/vitest/vitest.mjs"), "run", "--globals", "--testTimeout=60000"],
    "",
    /3 failed \| 2 passed/,
  ],
])(
  "under %s, good tests pass, bad ones fail with their own error, and the process exits",
  async (_name, args, prelude, summary) => {
    const { dir, env } = project({ "package.json": "{}", "program.js": PROGRAM, "suite.test.js": prelude + SUITE });
    const { output } = await run([process.execPath, ...(await args())], { cwd: dir, env: { ...env, NO_COLOR: "1" } });
    expect(output).toMatch(summary);
    for (const message of ["thrown by the mock", "asserted in apply", "waits for its property"])
      expect(output).toContain(message);
    expect(output).not.toMatch(/timed out|Exceeded timeout|unhandled/i);
  },
);
