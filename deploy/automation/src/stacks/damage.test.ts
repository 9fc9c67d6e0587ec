import * as fs from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, describe, expect, test, vi } from "vitest";
import { FileStore } from "../../../state/src/stores/file.js";
import { deploy, item, newStack, startUpdate, stored } from "../../../state/src/test-support/stacks.js";
import { writeFiles } from "../../../../test/support/files.js";
import { refreshConfig } from "../config/refresh.js";
import { stackWith } from "../config/test-support/stack.js";
import { stackHistory } from "../recovery/history.js";
import { restoreStack } from "../recovery/restore.js";
import { listStacks } from "./list.js";
import { renameStack } from "./rename.js";
import { setTag } from "./tags.js";

afterEach(() => vi.restoreAllMocks());

const agree = { confirm: async () => {} };

async function stackWithHistory() {
  const setup = await stackWith();
  await deploy(setup.session.stored, item("a"));
  await deploy(setup.session.stored, item("b"));
  const root = join(setup.workspace.env.PULUMI_HOME, ".pulumi");
  const filesIn = (folder) => fs.readdirSync(join(root, folder)).map((name) => `${folder}/${name}`);
  return { ...setup, root, filesIn };
}

describe.each([
  ["empty", ""],
  ["of another shape", '{"kind":"update","result":"failed","startTime":1e99,"version":1,"tags":[1],"pid":[]}'],
  ["gzip that is cut short", gzipSync("{}".repeat(99)).subarray(0, 14)],
  ["nested without end", "[".repeat(5000)],
])("a file that is %s", (_kind, content) => {
  test("hides no other version, and does not stop a restore or a rename", async () => {
    const { session, root, filesIn, notices } = await stackWithHistory();
    const entry = filesIn("history/proj/dev").findLast((name) => name.endsWith(".history.json"));
    for (const name of [entry, filesIn("backups/proj/dev").at(-1), "stacks/proj/dev.pulumi-tags"]) {
      writeFiles(root, { [name]: content });
    }
    expect(await stackHistory(session)).toMatchObject([{ version: 1 }]);
    expect(notices).toEqual([expect.stringContaining("Version 2 of the history is damaged")]);
    await restoreStack(session, 1, agree);
    const renamed = await renameStack(session, "prod");
    expect((await stackHistory(renamed)).map(({ version }) => version)).toEqual([4, 3, 1]);
    expect([filesIn("backups/proj/dev"), filesIn("backups/proj/prod").length > 2]).toEqual([[], true]);
    await setTag(renamed, "team", "web");
    expect(await renamed.stored.tags()).toEqual({ team: "web" });
  });

  test("hides no other stack", async () => {
    const { session, workspace } = await stackWith();
    await setTag(session, "team", "web");
    const damaged = ["stacks/proj/bad.json", "stacks/proj/bad.pulumi-tags", "locks/organization/proj/bad/x.json"];
    const root = join(workspace.env.PULUMI_HOME, ".pulumi");
    writeFiles(root, Object.fromEntries(damaged.map((name) => [name, content])));
    fs.symlinkSync("loop.json", join(root, "stacks/proj/loop.json"));
    expect((await listStacks(workspace)).map(({ name }) => name)).toEqual(["bad", "dev", "loop"]);
    expect(await listStacks(workspace, { tag: "team" })).toMatchObject([{ name: "dev" }]);
  });
});

test("a restore frees a stack whose journal is damaged from its first byte", async () => {
  const { session, root, filesIn } = await stackWithHistory();
  const run = await startUpdate(session.stored);
  await run.create(item("c"));
  await run.locked.release();
  const journal = join(root, filesIn("journals/organization/proj/dev")[0]);
  fs.writeFileSync(journal, `!${fs.readFileSync(journal, "utf8")}`);
  await expect(session.read()).rejects.toMatchObject({ code: "state/journal-damaged" });
  await restoreStack(session, 1, agree);
  expect((await stored(session.stored)).resources).toEqual(["a"]);
});

test("listing stacks reads their folder once", async () => {
  const { workspace } = await stackWith();
  for (const name of ["b", "c"]) await newStack(await workspace.backend(), name);
  const list = vi.spyOn(FileStore.prototype, "list");
  expect(await listStacks(workspace)).toHaveLength(3);
  expect(list.mock.calls.filter(([prefix]) => prefix.includes("/stacks/"))).toHaveLength(1);
});

test.each([
  ["is cut short", (text) => text.slice(0, 30), "Version 2 of the history is damaged"],
  ["has lost its config", (text) => text.replace('"config":{}', '"config":0'), "Version 2 of the history is damaged"],
  ["is of no known kind", (text) => text.replace('"update"', '"updaue"'), "Version 2 of the history is of the unknown"],
])("config refresh changes nothing if the latest update's entry %s", async (_kind, damage, message) => {
  const { session, workspace, root, filesIn } = await stackWithHistory();
  await restoreStack(session, 2, agree);
  const entry = join(root, filesIn("history/proj/dev").filter((name) => name.endsWith(".history.json"))[1]);
  fs.writeFileSync(entry, damage(fs.readFileSync(entry, "utf8")));
  const config = "config:\n  proj:size: large\n";
  writeFiles(workspace.cwd, { "Pulumi.dev.yaml": config });
  await expect(refreshConfig(session)).rejects.toThrow(message);
  expect(fs.readFileSync(join(workspace.cwd, "Pulumi.dev.yaml"), "utf8")).toBe(config);
});
