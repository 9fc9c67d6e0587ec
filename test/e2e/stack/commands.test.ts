import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { must } from "../../support/process.js";
import { project } from "../../support/project.js";

const UP = ["up", "--yes", "--skip-preview"];
const urn = (stack: string, name: string) => `urn:pulumi:${stack}::proj::system:index:File::${name}`;
const program = (...names: string[]) => `
  const purlin = require("purlin");
  const system = require("purlin/system");
  for (const name of ${JSON.stringify(names)}) new system.File(name, { path: name[0] + ".txt", content: purlin.secret("hunter2") });
  module.exports = { quote: "it's $HOME", list: [1, purlin.secret(2)], "no; name": true };`;

// The tests share one stack, and each leaves it as the next expects.
const app = project({ "index.js": program("a", "b") });

beforeAll(async () => {
  await app.must("stack", "init", "dev");
  await app.must(...UP);
});

test("outputs are masked, picked by name, and safe to eval", async () => {
  expect(JSON.parse((await app.must("stack", "output", "--json")).stdout).list).toEqual([1, "[secret]"]);
  expect((await app.must("stack", "output", "list", "--show-secrets")).stdout).toBe("[1,2]\n");
  const { stdout, stderr } = await app.must("stack", "output", "--shell");
  expect((await must(["sh", "-c", `${stdout}printf %s "$quote"`])).output).toBe("it's $HOME");
  expect(stderr).toContain('"no; name" is left out');
  expect(await app.run("stack", "output", "lsit")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"list"?'),
  });
});

test("the stack is listed, shown and drawn", async () => {
  const listed = JSON.parse((await app.must("stack", "ls", "--json")).stdout);
  expect(listed).toMatchObject([{ name: "dev", current: true, resourceCount: 4, updateInProgress: false }]);
  expect((await app.must("stack", "--show-urns")).stdout).toContain(urn("dev", "a"));
  await app.must("stack", "graph", "graph.dot");
  expect(app.read("graph.dot")).toContain(urn("dev", "b"));
  expect((await app.run("stack", "select", "dve")).stderr).toContain('Did you mean "dev"?');
});

test("an export with secrets is private, and is encrypted again on import", async () => {
  await app.must("stack", "export", "--show-secrets", "--file", "state.json");
  expect(app.read("state.json")).toContain("hunter2");
  expect(statSync(join(app.dir, "state.json")).mode & 0o077).toBe(0);
  await app.must("stack", "import", "--file", "state.json");
  expect((await app.must("stack", "export")).stdout).not.toContain("hunter2");
});

test("the state of another stack is not imported", async () => {
  await app.must("stack", "init", "other", "--no-select");
  const { code, stderr } = await app.run("stack", "import", "--stack", "other", "--file", "state.json");
  expect([code, stderr]).toEqual([1, expect.stringContaining("is not of the stack 'other'")]);
});

test("after renames and a move, the programs have nothing to change", async () => {
  await app.must("stack", "rename", "prod");
  expect(["dev", "prod"].map((name) => existsSync(join(app.dir, `Pulumi.${name}.yaml`)))).toEqual([false, true]);
  await app.must("state", "rename", urn("prod", "a"), "apple");
  await app.must("state", "move", "--dest", "other", "--yes", urn("prod", "b"));

  for (const [stack, name] of Object.entries({ prod: "apple", other: "b" })) {
    app.write({ "index.js": program(name) });
    const { changeSummary } = JSON.parse((await app.must("preview", "--stack", stack, "--json")).stdout);
    expect(changeSummary).toEqual({ same: 2 });
  }
});

test("a stack with resources is removed only by force", async () => {
  expect((await app.run("stack", "rm", "other", "--yes")).stderr).toContain("still has resources");
  await app.must("stack", "rm", "other", "--yes", "--force");
  expect(["b.txt", "Pulumi.other.yaml"].map((name) => existsSync(join(app.dir, name)))).toEqual([true, false]);
});
