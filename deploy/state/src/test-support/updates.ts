// Drives a stack as the engine does, through the interfaces of `Backend` alone.
import { passphraseProvider } from "@purlin/protocol/secrets-providers";
import { createUrn } from "@purlin/protocol/urn";
import { AesCrypter } from "../secrets/crypter.js";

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

export async function newStack(backend, name = "dev", key = secrets) {
  const stack = backend.stack(backend.parseStackName(name, "proj"));
  await stack.create(key.provider);
  return stack;
}

export const succeeded = { kind: "update", result: "succeeded", startTime: 1_700_000_000 };

/** An update that records creates as the engine does. */
export async function startUpdate(stack, keys = { keyring, secrets }) {
  const locked = await stack.lock({ operation: "up" });
  const update = await locked.beginUpdate(keys.keyring, keys.secrets, succeeded).catch(async (error) => {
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

export async function stored(stack, ring = keyring) {
  const { resources, pendingOperations } = await (await stack.read()).snapshot(ring);
  return { resources: namesOf(resources), pending: namesOf(pendingOperations.map(({ resource }) => resource)) };
}
