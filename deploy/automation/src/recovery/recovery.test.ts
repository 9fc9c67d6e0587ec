import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Secret } from "@purlin/protocol/values";
import { expect, test, vi } from "vitest";
import { deploy, item, namesOf, startUpdate, stored } from "../../../state/src/test-support/stacks.js";
import { stackWith } from "../config/test-support/stack.js";
import { renameStack } from "../stacks/rename.js";
import { exportStack, exportText, importStack } from "../stacks/transfer.js";
import { stackHistory } from "./history.js";
import { repairState } from "./repair.js";
import { restoreStack } from "./restore.js";

const agree = { confirm: async () => {} };
const decline = { confirm: () => Promise.reject(new Error("declined")) };

test("restore shows its effect, keeps a backup and adds to the history", async () => {
  const { session } = await stackWith();
  await deploy(session.stored, item("a", { password: new Secret("p") }));
  await deploy(session.stored, item("b"));
  await expect(restoreStack(session, 1, decline)).rejects.toThrow("declined");
  await expect(restoreStack(session, 3, agree)).rejects.toThrow("versions are 1 to 2");
  expect((await stored(session.stored)).resources).toEqual(["b", "a"]);

  const confirm = vi.fn(async () => {});
  expect(await restoreStack(session, 1, { confirm })).toContain("/backups/proj/dev/");
  expect(confirm).toHaveBeenCalledWith({ added: [], changed: [], forgotten: [item("b").urn] });
  expect((await stored(session.stored)).resources).toEqual(["a"]);
  expect(await stackHistory(session, { pageSize: 1 })).toMatchObject([{ version: 3, message: "Restored version 1" }]);
  expect(await stackHistory(session, { pageSize: 2, page: 2 })).toMatchObject([{ version: 1, kind: "update" }]);
});

test("restore mends a stack whose checkpoint is cut short, also after a rename", async () => {
  const { session, workspace } = await stackWith();
  await deploy(session.stored, item("a", { password: new Secret("p") }));
  const renamed = await renameStack(session, "prod");
  writeFileSync(join(workspace.env.PULUMI_HOME, ".pulumi/stacks/proj/prod.json"), '{"version":3,"check');
  await restoreStack(renamed, 1, agree);
  const [resource] = (await (await renamed.read()).snapshot(workspace.keyring)).resources;
  expect([resource.urn, resource.outputs.password.value]).toEqual([item("a").urn.replace(":dev:", ":prod:"), "p"]);
});

test("repair mends order and dangling references, and refuses what it cannot mend", async () => {
  const { session } = await stackWith();
  const force = (...resources) =>
    session.withLock({}, (locked) => locked.save({ resources, pendingOperations: [] }, { force: true }));
  await force(item("app", {}, { dependencies: [item("net").urn, item("gone").urn] }), item("net"));
  await expect(repairState(session, decline)).rejects.toThrow("declined");
  expect(await repairState(session, agree)).toContain("/backups/");
  const { resources } = (await session.read()).sealed();
  expect([namesOf(resources), resources[1].dependencies]).toEqual([["net", "app"], [item("net").urn]]);
  expect(await repairState(session, decline)).toBeUndefined();
  await force(item("twin"), item("twin"));
  await expect(repairState(session, agree)).rejects.toMatchObject({ code: "state/beyond-repair" });
});

test("an interrupted create outlasts an export and import, and a restore, which keeps its provider too", async () => {
  const { session } = await stackWith();
  const type = "pulumi:providers:lab";
  const provider = item("lab", {}, { type, urn: `urn:pulumi:dev::proj::${type}::lab` });
  await deploy(session.stored, item("a"));
  await deploy(session.stored, provider, item("b"));
  const run = await startUpdate(session.stored);
  const references = { provider: `${provider.urn}::lab-1`, dependencies: [item("a").urn, item("b").urn] };
  await run.begin(item("c", {}, { ...references, inputs: { password: new Secret("p") } }));
  await run.finish();

  await importStack(session, Buffer.concat([...exportText(await exportStack(session))]), { origin: "export" });
  expect((await stored(session.stored)).pending).toEqual(["c"]);

  await restoreStack(session, 1, agree);
  expect(await stored(session.stored)).toEqual({ resources: ["a", "lab"], pending: ["c"] });
  const [{ resource }] = (await session.read()).sealed().pendingOperations;
  expect(resource).toMatchObject({ provider: references.provider, dependencies: [item("a").urn] });
  await restoreStack(session, 3, agree);
  expect((await stored(session.stored)).pending).toEqual(["c"]);
});
