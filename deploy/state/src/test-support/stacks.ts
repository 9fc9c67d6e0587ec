import { createUrn } from "@purlin/protocol/urn";
import { scratch } from "../../../../test/support/files.js";
import { backendOn } from "../backend/open.js";
import { AesCrypter } from "../secrets/crypter.js";
import { passphraseProvider } from "../../../../base/protocol/src/secrets-providers.js";
import { FileStore } from "../stores/file.js";
import { ABSENT } from "../stores/model.js";

/** A key that takes no time to derive. */
export function instantKey(name = "a") {
  const crypter = new AesCrypter(Buffer.alloc(32, name));
  return { provider: passphraseProvider(name), unlock: async () => crypter };
}

export const secrets = instantKey();
export const keyring = {
  open: (provider) => (provider.state.salt === "a" ? secrets : instantKey(provider.state.salt)),
  create: async () => instantKey("new"),
};

export function item(name, outputs = {}, more = {}) {
  const urn = createUrn("dev", "proj", undefined, "lab:index:Item", name);
  return { urn, type: "lab:index:Item", custom: true, id: `${name}-1`, inputs: {}, outputs, ...more };
}

export const namesOf = (resources) => resources.map(({ urn }) => urn.split("::").at(-1));

export function contextWith(env = {}) {
  const notices = [];
  const home = scratch();
  return { env: { PULUMI_HOME: home, ...env }, cwd: home, notices, notice: (message) => notices.push(message) };
}

export async function newStack(backend, name = "dev") {
  const stack = backend.stack(backend.parseStackName(name, "proj"));
  await stack.create(secrets.provider);
  return stack;
}

/** A new stack on a store, which is a new folder by default. */
export async function stackOn(store = new FileStore(scratch()), env = {}) {
  const context = contextWith(env);
  const backend = await backendOn(store, "test://", context);
  return { store, context, backend, stack: await newStack(backend) };
}

export const succeeded = { kind: "update", result: "succeeded", startTime: 1_700_000_000 };

/** An update that records creates as the engine does. */
export async function startUpdate(stack) {
  const locked = await stack.lock({ operation: "up" });
  const update = await locked.beginUpdate(keyring, secrets, succeeded).catch(async (error) => {
    await locked.release();
    throw error;
  });
  let key = update.base.resources.length;
  let operations = update.base.pendingOperations.length;
  const begin = async (resource) => {
    const operation = operations++;
    await update.journal.record({ kind: "begin", operation, type: "creating", resource: { ...resource, id: "" } });
    return () => update.journal.record({ kind: "add", key: key++, resource, ends: operation });
  };
  const create = async (resource) => (await begin(resource))();
  const finish = () => update.finish(succeeded).finally(() => locked.release());
  return { locked, update, begin, create, finish };
}

export async function deploy(stack, ...resources) {
  const run = await startUpdate(stack);
  await Promise.all(resources.map(run.create));
  await run.finish();
}

export async function stored(stack) {
  const { resources, pendingOperations } = await (await stack.read()).snapshot(keyring);
  return { resources: namesOf(resources), pending: namesOf(pendingOperations.map(({ resource }) => resource)) };
}

/** An object store whose `before` and `after` hooks can fail, count or hold up each request. */
export class MemoryStore {
  objects = new Map();
  revisions = 0;
  before = (_verb, _key): unknown => undefined;
  after = (_verb, _key): unknown => undefined;

  address = (key) => `memory://${key}`;
  close = async () => {};

  async request(verb, key, act) {
    await this.before(verb, key);
    const result = act();
    await this.after(verb, key);
    return result;
  }

  get = (key) => this.request("get", key, () => this.objects.get(key));

  delete = (key, revision?) =>
    this.request("delete", key, () => {
      if (revision === undefined || this.objects.get(key)?.revision === revision) this.objects.delete(key);
    });

  put = (key, bytes, condition) =>
    this.request("put", key, () => {
      if (condition !== undefined && (this.objects.get(key)?.revision ?? ABSENT) !== condition) return undefined;
      this.objects.set(key, { bytes, revision: String(++this.revisions) });
      return String(this.revisions);
    });

  list = (prefix) =>
    this.request("list", prefix, () => {
      const matching = [...this.objects].filter(([key]) => key.startsWith(prefix));
      return matching.map(([key, { revision }]) => ({ key, modified: Number(revision) }));
    });
}

export const outage = () => Object.assign(new Error("connect ECONNREFUSED"), { code: "ECONNREFUSED" });
