import { scratch } from "../../../../test/support/files.js";
import { backendOn } from "../backend/open.js";
import { FileStore } from "../stores/file.js";
import { ABSENT } from "../stores/model.js";
import { newStack } from "./updates.js";

export * from "./updates.js";

export function contextWith(env = {}) {
  const notices = [];
  const home = scratch();
  return { env: { PULUMI_HOME: home, ...env }, cwd: home, notices, notice: (message) => notices.push(message) };
}

/** A new stack on a store, which is a new folder by default. */
export async function stackOn(store = new FileStore(scratch()), env = {}) {
  const context = contextWith(env);
  const backend = await backendOn(store, "test://", context);
  return { store, context, backend, stack: await newStack(backend) };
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
