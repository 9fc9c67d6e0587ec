import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Secret } from "@purlin/protocol/values";
import { expect, test, vi } from "vitest";
import { deploy, item, namesOf, stored } from "../../../state/src/test-support/stacks.js";
import { stackWith } from "../config/test-support/stack.js";
import { renameStack } from "../stacks/rename.js";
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
  expect(confirm).toHaveBeenCalledWith({ added: [], changed: [], forgotten: [item("b").urn], forgottenOperations: [] });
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
