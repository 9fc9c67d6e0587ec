import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ledgerProgram, ledgerProject, UP } from "../../support/ledger.js";
import { purlinCommand } from "../../support/project.js";
import { openTerminal } from "../../support/terminal.js";

const FILE = "Purlin.moves.yaml";
const SITE = `const parent = new pulumi.ComponentResource("my:index:Site", "site");`;

test("a plan carries accepted moves, and a stack that lags behind follows the file", async () => {
  const app = ledgerProject(`entry("a", { value: pulumi.secret("hunter2") });`);
  for (const stack of ["prod", "dev"]) {
    await app.must("stack", "init", stack);
    await app.must(...UP);
  }
  app.write(ledgerProgram(`${SITE} entry("b", { value: pulumi.secret("hunter2") }, { parent });`));
  expect((await app.must("preview", "--accept-moves", "--save-plan", "plan.json")).stdout).toContain(
    "b move  was a at the top level",
  );
  expect(existsSync(join(app.dir, FILE))).toBe(false);
  expect((await app.must("up", "--yes", "--plan", "plan.json")).stdout).toContain("1 moved");
  expect(app.read(FILE)).toContain("to: my:index:Site$ledger:index:Entry::b");

  app.write(
    ledgerProgram(`${SITE} entry("a", { value: 2 }); entry("b", { value: pulumi.secret("hunter2") }, { parent });`),
  );
  expect((await app.must("up", "--yes", "--stack", "prod")).stdout).toMatch(/b move  was a[^]*b moved  was a/);
  expect(app.cloud()).toEqual(["a-1", "a-2", "a-3"]);
  const { stdout } = await app.must("state", "get", "b", "--stack", "prod");
  expect(stdout).toMatch(/id: a-1\n[^]*value: "\[secret\]"/);
  expect((await app.must("state", "ls", "--stack", "prod")).stdout).toMatch(/^a +ledger:index:Entry +a-3$/m);
  expect((await app.must("__complete", "--", "up", "--stack", "prod", "--target", "s")).stdout).toBe(
    "site\tmy:index:Site\n",
  );
});

test("dynamic resources with equal inputs are told apart by their classes", async () => {
  const program = (first: string, second: string) => `
    const provider = { create: async (outs) => ({ id: require("node:crypto").randomUUID(), outs }) };
    class Note extends pulumi.dynamic.Resource {}
    class Task extends pulumi.dynamic.Resource {}
    exports.ids = [new Note(provider, "${first}", { value: 1 }).id, new Task(provider, "${second}", { value: 1 }).id];`;
  const app = ledgerProject(program("a", "b"));
  await app.must("stack", "init", "dev");
  await app.must(...UP);
  const before = await app.outputs();
  app.write(ledgerProgram(program("c", "d")));
  await app.must(...UP, "--accept-moves");
  expect(await app.outputs()).toEqual(before);
});

test("twins stop a script, and a terminal asks once", async () => {
  const app = ledgerProject(`entry("a"); entry("b");`);
  await app.must("stack", "init", "dev");
  await app.must(...UP);
  app.write(ledgerProgram(`entry("c");`));
  const refused = await app.run(...UP, "--accept-moves");
  expect([refused.code, refused.stderr]).toEqual([
    1,
    expect.stringMatching(/::c may be(\n +ledger:index:Entry::[ab]){2}/),
  ]);
  const terminal = await openTerminal([...purlinCommand, "up", "--yes", "--accept-moves"], {
    cwd: app.dir,
    env: app.env,
  });
  await terminal.waitFor("Which resource has become ledger:index:Entry::c?");
  await terminal.type("ledger:index:Entry::b\r");
  await terminal.waitFor("[exit 0]");
  expect(app.cloud()).toEqual(["b-1"]);
});
