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

const SITE = `
class Site extends purlin.ComponentResource {
  constructor(name) {
    super("lab:index:Site", name);
    new File(name, { path: new purlin.Config().require("path") }, { parent: this });
  }
}`;

const RESET_SUITE = `
test.each(["dev", "prod"])("%s", async (stack) => {
  runner.resetModules();
  const run = await simulate(loadProgram, { stack });
  expect([run.one(Site).name, run.one(File).inputs.path]).toEqual(["web", stack + ".txt"]);
  expect(run.all(purlin.Resource)).toHaveLength(2);
});`;

const REQUIRES = 'const purlin = require("purlin"); const { File } = require("purlin/system");';
const IMPORTS = 'import * as purlin from "purlin"; import { File } from "purlin/system";';

test.each([
  [
    "jest",
    async () => [await jestCli(), "--transform={}", "--testTimeout=60000", "--no-watchman"],
    {
      "site.js": `${REQUIRES} ${SITE} exports.Site = Site;`,
      "index.js": 'new (require("./site.js").Site)("web");',
      "reset.test.js": `${REQUIRES} const { simulate } = require("purlin/testing"); const { Site } = require("./site.js");
        const [runner, loadProgram] = [jest, () => require("./index.js")]; ${RESET_SUITE}`,
    },
  ],
  [
    "vitest",
    async () => [join(repoRoot, "node_modules/vitest/vitest.mjs"), "run", "--globals", "--testTimeout=60000"],
    {
      "site.js": `${IMPORTS} export ${SITE}`,
      "index.js": 'import { Site } from "./site.js"; new Site("web");',
      "reset.test.js": `${IMPORTS} import { simulate } from "purlin/testing"; import { Site } from "./site.js";
        const [runner, loadProgram] = [vi, () => import("./index.js")]; ${RESET_SUITE}`,
    },
  ],
])("under %s, a program runs again on each stack's config after a reset of the modules", async (_name, args, files) => {
  const { dir, env } = project({
    ...files,
    "package.json": "{}",
    "Pulumi.yaml": "name: proj\nruntime: nodejs\nconfig:\n  path: dev.txt\n",
    "Pulumi.prod.yaml": "config:\n  proj:path: prod.txt\n",
  });
  const { code, output } = await run([process.execPath, ...(await args())], {
    cwd: dir,
    env: { ...env, NO_COLOR: "1" },
  });
  expect(output).toContain("2 passed");
  expect(code).toBe(0);
});
