import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkIntegrity } from "@purlin/state/snapshot";
import { backendOn } from "../../../state/src/backend/open.js";
import { mapConcurrently } from "../../../state/src/stores/bucket.js";
import { namesOf } from "../../../state/src/test-support/stacks.js";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { getConfig } from "../config/index.js";
import { listStacks } from "../stacks/list.js";
import { Workspace } from "../workspace/index.js";

const PASSPHRASES = ["old", "new"];

/** A project, its backend and its cloud. */
export class Team {
  constructor(
    readonly store,
    readonly cwd = scratch(),
    readonly cloud = new Set(),
    private readonly env = { PULUMI_HOME: join(cwd, "home") },
  ) {}

  /** The same, as a process with another view of the store and other variables sees it. */
  through(store, env) {
    return new Team(store, this.cwd, this.cloud, { ...this.env, ...env });
  }

  workspace(passphrase = "old") {
    const env = { PULUMI_BACKEND_URL: "test://", PULUMI_CONFIG_PASSPHRASE: passphrase, ...this.env };
    const workspace = new Workspace({ cwd: this.cwd, env });
    let backend;
    workspace.backend = () => (backend ??= backendOn(this.store, "test://", workspace.context));
    return workspace;
  }

  open(name, passphrase?) {
    return this.workspace(passphrase).openStack(name);
  }

  /** Gives a function that fills an empty store, and a new folder, with what this team has now. */
  async freeze() {
    const keys = (await this.store.list(".pulumi/")).map(({ key }) => key);
    const objects = await mapConcurrently(keys, async (key) => [key, (await this.store.get(key)).bytes]);
    const names = readdirSync(this.cwd).filter((name) => name.endsWith(".yaml"));
    const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(this.cwd, name))]));
    const cloud = [...this.cloud];
    return async (store) => {
      const copy = new Team(store, scratch(), new Set(cloud));
      writeFiles(copy.cwd, files);
      await mapConcurrently(objects, ([key, bytes]) => store.put(key, bytes));
      return copy;
    };
  }

  /** All that a user can see of each stack, with every secret opened. */
  async view() {
    const stacks = {};
    for (const { name } of await listStacks(this.workspace())) {
      const [old, next] = PASSPHRASES;
      stacks[name] = await this.describe(name, old).catch((error) =>
        error.code?.startsWith("secrets/") ? this.describe(name, next) : Promise.reject(error),
      );
    }
    return stacks;
  }

  private async describe(name, passphrase) {
    const session = await this.open(name, passphrase);
    const state = await session.read();
    await (await session.secrets(await session.openFile(), state)).unlock();
    const snapshot = await state.snapshot(session.workspace.keyring);
    const items = snapshot.resources.filter(({ custom }) => custom);
    for (const { version } of await session.stored.history()) await session.stored.stateAt(version);
    const hasToken = (await session.openFile()).config.size > 0;
    return {
      passphrase,
      ids: items.map(({ id }) => String(id)).sort(),
      resources: items.map(({ urn, outputs }) => `${urn} ${outputs.password.value}`).sort(),
      pending: namesOf(snapshot.pendingOperations.map(({ resource }) => resource)),
      problems: checkIntegrity(snapshot).length,
      tags: await session.stored.tags(),
      token: hasToken ? (await getConfig(session, "token", {})).value : undefined,
    };
  }
}
