import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ledgerProject, UP } from "../../support/ledger.js";
import { waitUntil } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";
import { openTerminal } from "../../support/terminal.js";

const PROGRAM = `
  const system = require("purlin/system");
  const files = Array.from({ length: 60 }, (_, n) => new system.File("file-" + n, { path: "out/" + n, content: "x" }));
  new system.Command("slow", { create: "until [ -e go ]; do sleep 0.05; done" }, { dependsOn: files });
`;

function up(app, ...flags) {
  return openTerminal([...purlinCommand, "up", ...flags], {
    cwd: app.dir,
    env: { ...app.env, CI: undefined },
    columns: 80,
    rows: 20,
  });
}

test("up offers a stack, asks, and redraws a tree that leaves nothing behind", async () => {
  const app = project({ "index.js": PROGRAM });
  const terminal = await up(app);
  await terminal.waitFor("Name of the new stack (dev):");
  await terminal.type("\r");
  await terminal.waitFor("Perform this update of dev?");
  await terminal.type("details\r");
  await terminal.waitFor(/\+ path: "out\/59"[^]*Perform this update/);
  expect(existsSync(join(app.dir, "out"))).toBe(false);
  await terminal.type("yes\r");

  const live = await terminal.waitFor(/slow +creating[^]*1 under way · \d+ more not shown/);
  expect(live.slice(live.indexOf("Updating (dev)")).split("\n").length).toBeLessThan(20);
  app.write({ go: "" });

  const final = (await terminal.waitFor("[exit 0]")).split("Updating (dev)")[1];
  expect(final.match(/ file-\d+ +created/g)).toHaveLength(60);
  expect(final).not.toMatch(/creating|under way/);
});

test("Ctrl-C at the question changes nothing and frees the lock", async () => {
  const app = project({ "index.js": PROGRAM, go: "" });
  await app.must("stack", "init", "dev");
  const terminal = await up(app);
  await terminal.waitFor("Perform this update of dev?");
  await terminal.type("\x03");
  expect(await terminal.waitFor("[exit 1]")).toContain("Nothing was changed.");
  expect(await app.resources()).toEqual([]);
  expect((await app.must("up", "--skip-preview")).stderr).toBe("");
});

test("closing the terminal at the question frees the lock", async () => {
  const app = project({ "index.js": PROGRAM, go: "" });
  await app.must("stack", "init", "dev");
  const terminal = await up(app);
  await terminal.waitFor("Perform this update of dev?");
  const locks = () => readdirSync(join(app.backend, ".pulumi/locks"), { recursive: true, encoding: "utf8" });
  const isLocked = () => locks().some((name) => name.endsWith(".json"));
  expect(isLocked()).toBe(true);
  await terminal.close();
  await waitUntil("the lock to go", () => !isLocked());
  expect(await app.resources()).toEqual([]);
});

test("refresh asks what became of interrupted creates, but not of those that are under way", async () => {
  const app = ledgerProject(`for (const name of ["a", "b"]) entry(name, { hold: true });`);
  const refresh = () => openTerminal([...purlinCommand, "refresh"], { cwd: app.dir, env: app.env, columns: 200 });
  await app.must("stack", "init", "dev");
  const update = app.start(...UP);
  onTestFinished(() => void update.child.kill("SIGKILL"));
  await waitUntil("both creates", () => app.cloud().length === 2);
  const blocked = await (await refresh()).waitFor("[exit 1]");
  expect(blocked).toContain(`pid ${update.child.pid}`);
  update.child.kill("SIGKILL");
  await update.done;

  async function answer(ids, choice) {
    const terminal = await refresh();
    for (let count = 1; count <= Object.keys(ids).length; count++) {
      const screen = await terminal.waitFor(new RegExp(`([^]*?its ID; otherwise nothing){${count}}`));
      const [, name] = [...screen.matchAll(/while it created .*::(\w+)/g)].at(-1);
      await terminal.type(`${ids[name]}\r`);
    }
    await terminal.waitFor("Number or name (keep):");
    await terminal.type(`${choice}\r`);
    await terminal.waitFor("Perform this refresh of dev?");
    await terminal.type("yes\r");
    await terminal.waitFor("[exit 0]");
    return app.state();
  }
  expect(await answer({ a: "a-1", b: "" }, "")).toEqual({ ids: ["a-1"], pending: ["b"] });
  expect(await answer({ b: "" }, "forget")).toEqual({ ids: ["a-1"], pending: [] });
});
