import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adoptFlags, ledgerProgram, ledgerProject, REFRESH, UP } from "../../support/ledger.js";
import { waitUntil } from "../../support/process.js";

const CHAIN = `const first = entry("first", {});
  const held = entry("held", { hold: true }, { dependsOn: first });
  entry("last", {}, { dependsOn: held });`;

/** An update that has finished `first`, is in the middle of `held` and has not begun `last`. */
async function midway() {
  const app = ledgerProject(CHAIN);
  await app.must("stack", "init", "dev");
  const run = app.start(...UP);
  await waitUntil("the held create", () => app.cloud().length === 2 || run.child.exitCode !== null);
  expect(run.child.exitCode, run.soFar()).toBeNull();
  return { app, run };
}

test("after kill -9 the finished steps are kept, and an interrupted create is settled and not repeated", async () => {
  const { app, run } = await midway();
  run.child.kill("SIGKILL");
  await run.done;
  if (process.platform === "linux") await waitUntil("the children to end", () => app.commandLines().length === 0);
  app.release();
  expect(await app.state()).toEqual({ ids: ["first-1"], pending: ["held"] });

  const refused = await app.run(...UP);
  expect(refused.code).not.toBe(0);
  for (const words of ["stale lock", "Entry::held", "--import-pending-creates", "--clear-pending-creates"]) {
    expect(refused.output).toContain(words);
  }
  await app.must(...REFRESH, ...adoptFlags("held-1"));
  await app.must(...UP);
  expect(app.cloud()).toEqual(["first-1", "held-1", "last-1"]);
  expect(await app.state()).toEqual({ ids: app.cloud(), pending: [] });
});

test("a running update blocks writers and not readers, and cancel lets its work in flight be saved", async () => {
  const { app, run } = await midway();
  const blocked = await app.run(...UP);
  expect(blocked.stderr).toContain(`pid ${run.child.pid}`);
  expect(blocked.code).not.toBe(0);
  expect(await app.state()).toEqual({ ids: ["first-1"], pending: ["held"] });

  await app.must("cancel", "--yes");
  const waiting = app.start(...REFRESH, "--lock-timeout", "5m");
  await waitUntil("the second run to wait", () => waiting.soFar().includes("Waiting for the lock"));
  app.release();
  const cancelled = await run.done;
  expect(cancelled.code).not.toBe(0);
  expect(cancelled.output).toContain("cancelled by");
  expect((await waiting.done).code).toBe(0);
  expect(await app.state()).toEqual({ ids: ["first-1", "held-1"], pending: [] });
});

test("references stay whole through a targeted reversal and a refresh, and restore undoes damage", async () => {
  const app = ledgerProject(`const a = entry("a", {}); entry("b", {}, { dependsOn: a, parent: a });`);
  await app.must("stack", "init", "dev");
  const files = () => [app.read("Pulumi.yaml"), app.read("Pulumi.dev.yaml")];
  const untouched = files();
  await app.must("up", "--yes", "--message", "First go");
  expect(files()).toEqual(untouched);

  const checkpoint = join(app.backend, ".pulumi/stacks/proj/dev.json");
  writeFileSync(checkpoint, readFileSync(checkpoint).subarray(0, 500));
  const damaged = await app.run(...UP);
  expect([damaged.code === 0, damaged.stderr]).toEqual([false, expect.stringContaining(checkpoint)]);
  expect((await app.must("stack", "history")).stdout).toMatch(/1 +update +succeeded .*@.* 3 create +First go/);
  expect((await app.run("stack", "restore", "1")).stderr).toContain("--yes");
  expect((await app.must("stack", "restore", "1", "--yes")).stdout).toMatch(/\+ urn:.*::b\n[^]*kept at/);

  app.forget("a-1");
  await app.must(...REFRESH);
  expect(await app.state()).toEqual({ ids: ["b-1"], pending: [] });
  expect((await app.must("state", "repair")).stdout).toContain("valid already");

  app.write(ledgerProgram(`entry("d", {}, { dependsOn: entry("c", {}) });`));
  await app.must(...UP);
  app.write(ledgerProgram(`entry("c", {}, { dependsOn: entry("d", {}) });`));
  await app.run(...UP, "--target", "**::c");
  expect(await app.state()).toEqual({ ids: ["c-1", "d-1"], pending: [] });
  expect((await app.must("state", "repair")).stdout).toContain("valid already");
});
