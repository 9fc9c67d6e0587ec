// Every command that writes, as the fault sweep runs it. `team.open(name)` gives a stack as a new process would.
import { Secret } from "@purlin/protocol/values";
import { item, succeeded } from "../../../state/src/test-support/stacks.js";
import { refreshConfig, setConfig } from "../config/index.js";
import { changeSecretsProvider } from "../recovery/change-key.js";
import { repairState } from "../recovery/repair.js";
import { restoreStack } from "../recovery/restore.js";
import { editState, moveState } from "../stacks/edit.js";
import { deleteResources } from "../stacks/edits/delete.js";
import { renameResource } from "../stacks/edits/rename.js";
import { initStack, removeStack } from "../stacks/manage.js";
import { renameStack } from "../stacks/rename.js";
import { removeTag, setTag } from "../stacks/tags.js";
import { exportStack, exportText, importStack } from "../stacks/transfer.js";

const confirm = async () => {};

function itemOf({ ref }, name) {
  const resource = item(name, { password: new Secret(`of ${name}`) });
  return { ...resource, urn: resource.urn.replace(":dev:", `:${ref.name}:`) };
}

/**
 * Records creates as `up` does, and settles interrupted ones as `refresh` does. `cloud` has the IDs of what exists.
 * `midway` runs before the state is saved.
 */
export function update(session, cloud, names, midway = async () => {}) {
  return session.withLock({ operation: "up" }, async (locked) => {
    const file = await session.openFile();
    const secrets = await session.secrets(file, locked.state);
    await secrets.unlock();
    const run = await locked.beginUpdate(session.workspace.keyring, secrets, { ...succeeded, config: file.config });
    const { base, journal } = run;
    let key = base.resources.length;
    try {
      for (const [index, resource] of names.map((name) => itemOf(session, name)).entries()) {
        if (base.resources.some(({ urn }) => urn === resource.urn)) continue;
        let ends = base.pendingOperations.findIndex((pending) => pending.resource.urn === resource.urn);
        if (ends === -1) {
          if (cloud.has(resource.id)) throw new Error(`${resource.id} would be created twice.`);
          ends = base.pendingOperations.length + index;
          await journal.record({ kind: "begin", operation: ends, type: "creating", resource: { ...resource, id: "" } });
        }
        cloud.add(resource.id);
        await journal.record({ kind: "add", key: key++, resource, ends });
      }
      await midway();
    } finally {
      await run.finish(succeeded);
    }
  });
}

/** `dev` has two updates, a secret in config and a tag. `other` has one update. */
export async function setUpStacks(team) {
  const dev = await initStack(team.workspace(), "dev");
  await setConfig(dev, [{ key: "token", value: "first", secret: true }]);
  await update(dev, team.cloud, ["a"]);
  await update(dev, team.cloud, ["b"]);
  await setTag(dev, "team", "web");
  await update(await initStack(team.workspace(), "other"), team.cloud, ["z"]);
}

async function crashDuringUpdate(team) {
  const dev = await team.open("dev");
  const locked = await dev.stored.lock();
  const { journal } = await locked.beginUpdate(dev.workspace.keyring, await dev.stateSecrets(locked.state), succeeded);
  await journal.record({ kind: "add", key: 2, resource: itemOf(dev, "c") });
  await locked.release();
  const owner = { pid: 1, hostname: "elsewhere.test", purlin: { version: 1 } };
  await team.store.put(".pulumi/locks/organization/proj/dev/gone.json", Buffer.from(JSON.stringify(owner)));
}

async function breakDependencies(team) {
  const dev = await team.open("dev");
  await dev.withLock({}, (locked) => {
    const resources = locked.state.sealed().resources.map((each) => ({ ...each, dependencies: [item("gone").urn] }));
    return locked.save({ resources, pendingOperations: [] }, { force: true });
  });
}

const edit = (change, options = {}) => {
  return async (team) => editState(await team.open("dev"), change, { operation: "edit", confirm, ...options });
};

/** `whenDone` is the error of a second run after a first one that took effect. */
export const SWEPT_COMMANDS = {
  up: { run: async (team) => update(await team.open("dev"), team.cloud, ["c", "d"]), hasSteps: true },
  "up with another compression": {
    async run(team) {
      const zipping = team.through(team.store, { PULUMI_DIY_BACKEND_GZIP: "true" });
      await update(await zipping.open("dev"), team.cloud, []);
    },
  },
  cancel: {
    prepare: crashDuringUpdate,
    run: async (team) => (await team.open("dev")).stored.cancel({ force: true }),
    mustBeRunAgain: true,
  },
  "stack init": {
    run: async (team) => initStack(team.workspace(), "new", { copyConfigFrom: await team.open("dev") }),
    whenDone: "stack/exists",
  },
  "stack rm": {
    run: async (team) => removeStack(await team.open("dev"), { force: true, removeBackups: true }),
    whenDone: "stack/not-found",
    hasSteps: true,
  },
  "stack rename": { run: async (team) => renameStack(await team.open("dev"), "prod"), whenDone: "stack/not-found" },
  "stack tag set": { run: async (team) => setTag(await team.open("dev"), "cost", "low") },
  "stack tag rm": { run: async (team) => removeTag(await team.open("dev"), "team") },
  "stack restore": { run: async (team) => restoreStack(await team.open("dev"), 1, { confirm }) },
  "stack import": {
    async run(team) {
      const dev = await team.open("dev");
      const text = exportText(await exportStack(dev, { version: 1, showSecrets: true }));
      await importStack(dev, Buffer.concat([...text]), { origin: "state.json" });
    },
  },
  "state move": {
    run: async (team) =>
      moveState(await team.open("dev"), await team.open("other"), { urns: [item("a").urn], confirm }),
  },
  "state delete": {
    run: edit((snapshot, show) => deleteResources(snapshot, { urns: [item("a").urn] }, show)),
    whenDone: "state/no-such-resource",
  },
  "state rename": {
    run: edit((snapshot) => renameResource(snapshot, item("a").urn, "first"), { decrypt: true }),
    whenDone: "state/no-such-resource",
  },
  "state repair": {
    prepare: breakDependencies,
    run: async (team) => repairState(await team.open("dev"), { confirm }),
    mustBeRunAgain: true,
  },
  "stack change-secrets-provider": {
    run: async (team) =>
      changeSecretsProvider(await team.open("dev"), "passphrase", { newPassphrase: async () => "new" }),
  },
  "config refresh": {
    prepare: async (team) => setConfig(await team.open("dev"), [{ key: "token", value: "second", secret: true }]),
    run: async (team) => refreshConfig(await team.open("dev")),
  },
};
