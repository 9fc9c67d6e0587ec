// One stack's life, on each SDK under each engine. The pairing of Pulumi with itself shows that the rest expect right.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot, scratch, writeFiles } from "../../support/files.js";
import { REFRESH, UP } from "../../support/ledger.js";
import { pulumiCli } from "../../support/peers.js";
import { project, publishedSdk, purlinCommand } from "../../support/project.js";

const ENGINES = { Purlin: async () => purlinCommand, Pulumi: async () => [await pulumiCli()] };
const SDKS = { Purlin: repoRoot, Pulumi: publishedSdk };
const PAIRINGS = Object.keys(ENGINES).flatMap((engine) => Object.keys(SDKS).map((sdk) => [engine, sdk]));
const each = (call: string, ids: string) => ids.split(" ").map((id) => `${call} ${id}`);

async function shelfProject(engine, sdk) {
  const shelf = scratch();
  writeFiles(shelf, {
    "bin/pulumi-resource-shelf": `#!/bin/sh\nexec node "${join(__dirname, "pairings/provider.cjs")}" "$@"\n`,
    "cloud/stray": '{"key":"stray","size":5}',
    "cloud/borrowed": '{"key":"borrowed","size":9}',
  });
  const PATH = [join(shelf, "bin"), join(repoRoot, "test/bench/support/bin"), process.env.PATH].join(delimiter);
  const env = { PATH, SHELF_DIR: shelf, SHELF_SDK: repoRoot, PULUMI_DISABLE_REGISTRY_RESOLVE: "true" };
  const files = { "package.json": "{}", "index.js": readFileSync(join(__dirname, "pairings/program.cjs")) };
  const app = project(files, { env, command: await ENGINES[engine](), pulumiSdk: SDKS[sdk] });
  const log = join(shelf, "calls");
  function takeCalls() {
    const calls = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [];
    rmSync(log, { force: true });
    return calls;
  }
  return { app, shelf, takeCalls };
}

function expectInOrder(calls, ...wanted) {
  expect(calls.filter((call) => wanted.includes(call))).toEqual(wanted);
}

test.each(PAIRINGS)("%s's engine with %s's SDK", async (engine, sdk) => {
  const { app, shelf, takeCalls } = await shelfProject(engine, sdk);
  await app.must("stack", "init", "dev");
  await app.must("config", "set-all", "--plaintext", "edition=1", "--secret", "password=hunter2");

  writeFiles(shelf, { "refuse-of-first1": "" });
  const failed = await app.run(...UP);
  expect([failed.code === 0, failed.output]).toEqual([false, expect.stringContaining("of-first1 is refused")]);
  rmSync(join(shelf, "refuse-of-first1"));
  const { output } = await app.must(...UP);
  const kept = "same updated ignoring by-option renamed moved grown";
  const made = each("create", `${kept} replaced1 first1 of-first1 dropped retained box box.content`);
  expect(takeCalls().sort()).toEqual(made.sort());
  expect(output + readFileSync(join(app.backend, ".pulumi/stacks/proj/dev.json"), "utf8")).not.toContain("hunter2");

  await app.must("config", "set", "edition", "2");
  await app.must("up", "--yes");
  const edits = takeCalls();
  const created = each("create", "replaced2 by-option first2 of-first2");
  const deleted = each("delete", "replaced1 by-option first1 of-first1 dropped box");
  expect(edits.toSorted()).toEqual([...created, ...deleted, "update updated"].sort());
  expectInOrder(edits, "create replaced2", "delete replaced1");
  expectInOrder(edits, "delete by-option", "create by-option");
  expectInOrder(edits, "delete of-first1", "delete first1", "create first2", "create of-first2");
  expect(await app.outputs()).toEqual({ sizes: [7, 9, { size: 4 }], password: "hunter2!" });

  rmSync(join(shelf, "cloud/same"));
  writeFiles(shelf, { "cloud/moved": '{"key":"moved","size":3}' });
  await app.must(...REFRESH);
  await app.must(...UP, "--target", "**::same");
  expect(takeCalls()).toEqual(["create same"]);
  await app.must(...UP);
  expect(takeCalls()).toEqual(["update moved"]);

  await app.must("destroy", "--yes", "--skip-preview");
  expectInOrder(takeCalls(), "delete of-first2", "delete first2");
  expect(readdirSync(join(shelf, "cloud")).sort()).toEqual(["borrowed", "retained"]);
});
