import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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
