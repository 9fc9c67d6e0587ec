import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Secret } from "@purlin/protocol/values";
import { afterEach, describe, expect, test, vi } from "vitest";
import { parseDeployment } from "../../../state/src/backend/index.js";
import { FileStore } from "../../../state/src/stores/file.js";
import { startFakeVault } from "../../../state/src/secrets/test-support/fake-vault.js";
import { item, succeeded } from "../../../state/src/test-support/stacks.js";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { getConfig, refreshConfig, setConfig } from "../config/index.js";
import { login } from "../login/index.js";
import { initStack, removeStack } from "../stacks/manage.js";
import { importStack } from "../stacks/transfer.js";
import { StackSession, Workspace } from "../workspace/index.js";
import { changeSecretsProvider } from "./change-key.js";
import { stackHistory } from "./history.js";

// The real million rounds are tested with the keyring. Here they would run hundreds of times.
vi.mock("node:crypto", async (importOriginal) => {
  const crypto = await importOriginal();
  return { ...crypto, pbkdf2: (passphrase, salt, _rounds, ...rest) => crypto.pbkdf2(passphrase, salt, 1, ...rest) };
});

afterEach(() => vi.restoreAllMocks());

const snapshot = { resources: [item("a", { password: new Secret("in state") })], pendingOperations: [] };

function newProject(variables = {}) {
  const [cwd, home] = [scratch(), scratch()];
  writeFiles(cwd, { "Pulumi.yaml": "name: proj\n" });
  const workspace = (passphrase, more) =>
    new Workspace({ cwd, env: { PULUMI_HOME: home, PULUMI_CONFIG_PASSPHRASE: passphrase, ...variables, ...more } });
  const open = (passphrase, more) => workspace(passphrase, more).openStack("dev");
  const path = join(cwd, "Pulumi.dev.yaml");
  const storedFiles = () =>
    readdirSync(join(home, ".pulumi"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name.includes(".json") && !entry.path.includes("locks"))
      .map((entry) => join(entry.path, entry.name));
  return { home, workspace, open, path, storedFiles, text: () => readFileSync(path, "utf8") };
}

/** Saves as `up` does: under the stack's key, with the config in the history. */
function update(session, saved = snapshot) {
  return session.withLock({}, async (locked) => {
    const file = await session.openFile();
    const secrets = await session.secrets(file, locked.state);
    await secrets.unlock();
    await locked.state.snapshot(session.workspace.keyring);
    await locked.save(saved, { secrets, record: { ...succeeded, config: file.config } });
  });
}

async function deployed({ secretsProvider, variables } = {}) {
  const project = newProject(variables);
  const session = await initStack(project.workspace("old"), "dev", { secretsProvider });
  await setConfig(session, [{ key: "token", value: "in config", secret: true }]);
  await update(session);
  const opensAll = async (passphrase) => {
    const stack = await project.open(passphrase);
    const { resources } = await (await stack.read()).snapshot(stack.workspace.keyring);
    const { value } = await getConfig(await project.open(passphrase), "token");
    return value === "in config" && resources[0].outputs.password.value === "in state";
  };
  const working = async (...passphrases) => {
    const opened = await Promise.all(passphrases.map((passphrase) => opensAll(passphrase).catch(() => false)));
    return passphrases.filter((_passphrase, index) => opened[index]);
  };
  const change = async (from, to, more) =>
    changeSecretsProvider(await project.open(from, more), "passphrase", { newPassphrase: async () => to });
  const salt = /encryptionsalt: (.*)/.exec(project.text())?.[1];
  const underFirstKey = () => project.storedFiles().filter((file) => readFileSync(file, "utf8").includes(salt));
  return { ...project, working, change, underFirstKey };
}

/** As Pulumi changes a key: the history stays, and nothing links the two keys. */
async function changeAsPulumiDoes({ open }, saved) {
  const session = await open("old");
  const next = await session.workspace.keyring.create("passphrase", { rotate: { passphrase: "new" } });
  const [ciphertext] = await (await next.unlock()).encrypt(["in config"]);
  await session.editFile((file) => {
    file.rewriteSecrets(() => ciphertext);
    file.setSecretsProvider(next.provider);
  });
  await session.withLock({}, (locked) => locked.save(saved, { secrets: next }));
}

describe("a change of passphrase", () => {
  test("moves config, state, history and backups, and a wrong old one changes nothing", async () => {
    const { open, working, change, underFirstKey, storedFiles } = await deployed({
      variables: { PULUMI_DIY_BACKEND_RETAIN_CHECKPOINTS: "true" },
    });
    await expect(change("wrong", "new")).rejects.toThrow("Incorrect passphrase");
    await expect(change("old", undefined)).rejects.toThrow("No new passphrase");
    expect(await change("old", "new")).toMatchObject({ left: [] });
    expect([await working("old", "new"), underFirstKey()]).toEqual([["new"], []]);
    const [entry] = await stackHistory(await open("new"), { showSecrets: true });
    expect(entry.config["proj:token"].value).toBe("in config");
    for (const file of storedFiles().filter((name) => !name.endsWith(".history.json"))) {
      const copy = parseDeployment(readFileSync(file), file);
      const { resources } = await copy.snapshot((await open("new")).workspace.keyring);
      for (const { outputs } of resources) expect(outputs.password.value).toBe("in state");
    }
  });

  test("names the copies that it cannot move, and moves them once it can", async () => {
    const stack = await deployed();
    await changeAsPulumiDoes(stack, snapshot);
    const damaged = stack.storedFiles().find((file) => file.includes("backups"));
    writeFileSync(join(damaged, "../dev.1.json"), "{");
    const { left } = await stack.change("new", "newer");
    expect(left).toEqual(expect.arrayContaining([expect.stringContaining(".history.json")]));
    const again = await stack.change("newer", "newest", { PURLIN_PREVIOUS_PASSPHRASE: "old" });
    expect([again.left, stack.underFirstKey()]).toEqual([[expect.stringContaining("dev.1.json")], []]);
  });

  test("can be interrupted at any write: one passphrase opens everything, and the same command finishes", async () => {
    const seen = new Set();
    for (let point = 0, isInterrupted = true; isInterrupted; point++) {
      const { working, change, underFirstKey } = await deployed();
      let writes = 0;
      for (const [prototype, name] of [
        [FileStore.prototype, "put"],
        [StackSession.prototype, "editFile"],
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
      expect(await change("old", "new")).toMatchObject({ left: [] });
      expect([await working("old", "new"), underFirstKey()]).toEqual([["new"], []]);
    }
    expect([...seen]).toEqual(["old", "new"]);
  });

  test("takes along a secret that is set while it waits", async () => {
    const { open } = await deployed();
    const newPassphrase = async () => {
      await setConfig(await open("old"), [{ key: "late", value: "set meanwhile", secret: true }]);
      return "new";
    };
    await changeSecretsProvider(await open("old"), "passphrase", { newPassphrase });
    expect((await getConfig(await open("new"), "late")).value).toBe("set meanwhile");
  });
});

describe("the old key does not come back", () => {
  const secret = [{ key: "other", value: "x", secret: true }];

  test("with a stack file from before the change, which the new passphrase opens", async () => {
    const { open, change, path, text, working, underFirstKey } = await deployed();
    const stale = text();
    await change("old", "new");
    const fresh = /encryptionsalt: .*/.exec(text())[0];
    writeFileSync(path, stale);
    await expect(update(await open("old"))).rejects.toThrow("Incorrect passphrase");
    await expect(setConfig(await open("old"), secret)).rejects.toThrow("Incorrect passphrase");
    await update(await open("new"));
    expect([await working("old", "new"), underFirstKey(), text()]).toEqual([["new"], [], stale]);
    await setConfig(await open("new"), secret);
    expect(text()).toContain(fresh);
    expect(await working("new")).toEqual(["new"]);
  });

  test("with a stack file from before Pulumi changed the key, though the state has no secret", async () => {
    const stack = await deployed();
    const stale = stack.text();
    const empty = { resources: [], pendingOperations: [] };
    await changeAsPulumiDoes(stack, empty);
    writeFileSync(stack.path, stale);
    await expect(update(await stack.open("old"), empty)).rejects.toThrow("Incorrect passphrase");
    await expect(update(await stack.open("new"), empty)).rejects.toThrow("a key that the stack no longer has");
  });

  test.each([false, true])("with an export from before the change, over a damaged state: %s", async (isDamaged) => {
    const { home, open, change, working, underFirstKey, path, text } = await deployed();
    const stale = text();
    const exported = Buffer.from(JSON.stringify(await (await (await open("old")).read()).export()));
    await change("old", "new");
    writeFileSync(path, stale);
    if (isDamaged) writeFileSync(join(home, ".pulumi/stacks/proj/dev.json"), "{");
    await importStack(await open("new"), exported, { origin: "export.json" });
    expect([await working("old", "new"), underFirstKey()]).toEqual([["new"], []]);
  });

  test.each(["Purlin", "Pulumi"])(
    "with a run of Pulumi from a stale checkout, after %s changed the key",
    async (tool) => {
      const stack = await deployed();
      const { workspace, stored } = await stack.open("old");
      const old = workspace.keyring.open((await stored.read()).secretsProvider);
      await old.unlock();
      await (tool === "Purlin" ? stack.change("old", "new") : changeAsPulumiDoes(stack, snapshot));
      await update(await stack.open("new"));
      const { config } = await (await stack.open("new")).openFile();
      const record = { ...succeeded, config };
      await (await stack.open("old")).withLock({}, (locked) => locked.save(snapshot, { secrets: old, record }));

      const withNewKey = () => stack.open("new", tool === "Pulumi" ? { PURLIN_PREVIOUS_PASSPHRASE: "old" } : {});
      await refreshConfig(await withNewKey());
      await setConfig(await withNewKey(), [{ key: "other", value: "rotated", secret: true }]);
      await update(await withNewKey());
      expect(await stack.working("old", "new")).toEqual(["new"]);
    },
  );

  test("with config refresh", async () => {
    const { open, change, working } = await deployed();
    await change("old", "new");
    await setConfig(await open("new"), [{ key: "token", value: "changed", secret: true }]);
    await refreshConfig(await open("new"));
    expect(await working("old", "new")).toEqual(["new"]);
  });

  test("with config refresh after Pulumi changed the key, which takes the earlier passphrase", async () => {
    const stack = await deployed();
    await changeAsPulumiDoes(stack, snapshot);
    const before = stack.text();
    await expect(refreshConfig(await stack.open("new"))).rejects.toThrow("PURLIN_PREVIOUS_PASSPHRASE");
    expect(stack.text()).toBe(before);
    await refreshConfig(await stack.open("new", { PURLIN_PREVIOUS_PASSPHRASE: "old" }));
    expect(await stack.working("old", "new")).toEqual(["new"]);
  });
});

test("config refresh takes no older config in place of a damaged entry, and needs no entry's state", async () => {
  const { open, storedFiles, working, path } = await deployed();
  await update(await open("old"));
  const newest = (suffix) =>
    storedFiles()
      .filter((file) => file.endsWith(suffix))
      .toSorted((a, b) => a.localeCompare(b))
      .at(-1);
  writeFileSync(newest(".checkpoint.json"), "{");
  writeFileSync(path, "");
  await refreshConfig(await open("old"));
  expect(await working("old")).toEqual(["old"]);
  writeFileSync(newest(".history.json"), "{");
  await expect(refreshConfig(await open("old"))).rejects.toMatchObject({ code: "state/damaged" });
});

test("a file with a key that the stack never had moves the state to it, and outlives the stack until then", async () => {
  const [{ open, path }, other] = [await deployed(), await deployed()];
  writeFileSync(path, other.text());
  await update(await open("old"));
  expect(other.text()).toContain((await (await open("old")).read()).secretsProvider.state.salt);

  writeFileSync(path, (await deployed()).text());
  await removeStack(await open("old"), { force: true });
  await removeStack(await other.open("old"), { force: true });
  expect([existsSync(path), existsSync(other.path)]).toEqual([true, false]);
});

test("removing a stack keeps a copy of its config, and says where", async () => {
  const { open, home, text } = await deployed();
  const [session, before] = [await open("old"), text()];
  const notice = (session.workspace.context.notice = vi.fn());
  await removeStack(session, { force: true, removeBackups: true });
  const copy = /kept at (.*)/.exec(notice.mock.lastCall[0])[1];
  expect([copy.startsWith(home), readFileSync(copy, "utf8")]).toEqual([true, before]);
});

test("a secret that is merged in from before a change of key is read, and moves to the new key", async () => {
  const { open, path, text, change } = await deployed();
  const fromBranch = /secure: (.*)/.exec(text())[1];
  await change("old", "new");
  const merge = async (passphrase) =>
    (await open(passphrase)).editFile((file) => file.set("proj:merged", [], { secure: fromBranch }));
  await merge("new");
  const session = await open("new");
  expect((await getConfig(session, "merged")).value).toBe("in config");

  const file = await session.openFile();
  const crypter = await (await session.secrets(file)).unlock();
  expect(await crypter.decrypt([file.get("proj:merged").secure])).toEqual(["in config"]);
  await setConfig(session, [{ key: "other", value: "x", secret: true }]);
  expect(text()).not.toContain(fromBranch);

  await merge("new");
  await change("new", "newer");
  expect(text()).not.toContain(fromBranch);
  writeFileSync(path, text().replace(/secure: .*/, `secure: ${fromBranch.replace(/.{8}$/, "AAAAAAAA")}`));
  await expect(getConfig(await open("newer"), "token")).rejects.toMatchObject({ code: "secrets/undecryptable" });
});

describe("PULUMI_CLOUD_SECRET_OVERRIDE", () => {
  const override = { PULUMI_CLOUD_SECRET_OVERRIDE: "hashivault://other" };
  const urlInState = async (session) => (await session.read()).secretsProvider.state.url;

  test("names the service of a new key, and leaves a passphrase alone", async () => {
    const variables = { ...(await startFakeVault()).env, ...override };
    const stack = await deployed({ secretsProvider: "hashivault://own", variables });
    expect(stack.text()).toContain("secretsprovider: hashivault://other");
    expect((await deployed({ variables })).text()).not.toContain("hashivault");
  });

  test("moves a stack that is written to, with its config, and not one that is only read", async () => {
    const { env } = await startFakeVault();
    const { open, text, working } = await deployed({ secretsProvider: "hashivault://own", variables: env });
    const reader = await open(undefined, override);
    await (await reader.read()).snapshot(reader.workspace.keyring);
    expect((await getConfig(reader, "token")).value).toBe("in config");
    expect(text()).toContain("hashivault://own");

    await update(await open(undefined, override));
    expect(text()).toContain("hashivault://other");
    expect([await urlInState(await open()), await working("any")]).toEqual(["hashivault://other", ["any"]]);
  });
});

describe("a CI job", () => {
  test.each(["CI", "TF_BUILD", "JENKINS_URL"])("with %s makes no key or state that ends with it", async (name) => {
    const { home, workspace, path } = newProject({ [name]: "true" });
    const backend = { PULUMI_BACKEND_URL: `file://${home}` };
    await expect(initStack(workspace("set"), "dev")).rejects.toThrow("PULUMI_BACKEND_URL");
    await expect(login(workspace("set"))).rejects.toThrow("PULUMI_BACKEND_URL");
    await expect(initStack(workspace(undefined, backend), "dev")).rejects.toThrow("PULUMI_CONFIG_PASSPHRASE");
    expect([readdirSync(home), existsSync(path)]).toEqual([[], false]);
    await initStack(workspace("set", backend), "dev");
  });

  test("may use a local backend that was chosen, and a stack that the machine has kept", async () => {
    const { workspace, open } = newProject({ JENKINS_URL: "http://ci.test" });
    await initStack(workspace(undefined, { CI: "false" }), "dev");
    await update(await open());
    await login(workspace(), { local: true });
    expect((await initStack(workspace("set"), "prod")).ref.name).toBe("prod");
  });
});
