import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Secret } from "@purlin/protocol/values";
import { SettingsFile } from "@purlin/state/settings";
import { FileStore } from "@purlin/state/stores/file";
import { afterEach, expect, test, vi } from "vitest";
import { deploy, item, namesOf, stored } from "../../../state/src/test-support/stacks.js";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { getConfig, setConfig } from "../config/index.js";
import { stackWith } from "../config/test-support/stack.js";
import { initStack, renameStack } from "../stacks/manage.js";
import { Workspace } from "../workspace/index.js";
import { changeSecretsProvider } from "./change-key.js";
import { stackHistory } from "./history.js";
import { repairState } from "./repair.js";
import { restoreStack } from "./restore.js";

// The real million rounds are tested with the keyring. Here they would run dozens of times.
vi.mock("node:crypto", async (importOriginal) => {
  const crypto = await importOriginal();
  return { ...crypto, pbkdf2: (passphrase, salt, _rounds, ...rest) => crypto.pbkdf2(passphrase, salt, 1, ...rest) };
});

afterEach(() => vi.restoreAllMocks());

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

async function stackUnderOldPassphrase() {
  const [cwd, home] = [scratch(), scratch()];
  writeFiles(cwd, { "Pulumi.yaml": "name: proj\n" });
  const workspaceWith = (passphrase) =>
    new Workspace({ cwd, env: { PULUMI_HOME: home, PULUMI_CONFIG_PASSPHRASE: passphrase } });
  const session = await initStack(workspaceWith("old"), "dev");
  await setConfig(session, [{ key: "db.password", value: "in config", secret: true, path: true }]);
  const snapshot = { resources: [item("a", { password: new Secret("in state") })], pendingOperations: [] };
  const secrets = await session.secrets(await session.openFile());
  await session.withLock({}, (locked) => locked.save(snapshot, { secrets }));
  const open = (passphrase) => workspaceWith(passphrase).openStack("dev");
  const opensAll = async (passphrase) => {
    const stack = await open(passphrase);
    const { resources } = await (await stack.read()).snapshot(stack.workspace.keyring);
    const { value } = await getConfig(await open(passphrase), "db.password", { path: true });
    return value === "in config" && resources[0].outputs.password.value === "in state";
  };
  const working = async (...passphrases) => {
    const opened = await Promise.all(passphrases.map((passphrase) => opensAll(passphrase).catch(() => false)));
    return passphrases.filter((_passphrase, index) => opened[index]);
  };
  const change = async (from, to) =>
    changeSecretsProvider(await open(from), "passphrase", { newPassphrase: async () => to });
  return { working, change };
}

test("a change of passphrase moves config and state, and a wrong old one changes nothing", async () => {
  const { working, change } = await stackUnderOldPassphrase();
  await expect(change("wrong", "new")).rejects.toThrow("Incorrect passphrase");
  await expect(change("old", undefined)).rejects.toThrow("No new passphrase");
  await change("old", "new");
  expect(await working("old", "new")).toEqual(["new"]);
});

test("wherever a change of passphrase is interrupted, one passphrase opens everything and can finish it", async () => {
  const seen = new Set();
  for (let point = 0, isInterrupted = true; isInterrupted; point++) {
    const { working, change } = await stackUnderOldPassphrase();
    let writes = 0;
    for (const [prototype, name] of [
      [FileStore.prototype, "put"],
      [SettingsFile.prototype, "save"],
    ]) {
      const original = prototype[name];
      vi.spyOn(prototype, name).mockImplementation(function (...args) {
        return writes++ >= point ? Promise.reject(new Error("interrupted")) : original.apply(this, args);
      });
    }
    isInterrupted = await change("old", "new").then(
      () => false,
      () => true,
    );
    vi.restoreAllMocks();
    const passphrases = await working("old", "new");
    expect(passphrases, `at write ${point}`).toHaveLength(1);
    if (isInterrupted) seen.add(passphrases[0]);
    await change(passphrases[0], "last");
    expect(await working("old", "new", "last")).toEqual(["last"]);
  }
  expect([...seen]).toEqual(["old", "new"]);
});
