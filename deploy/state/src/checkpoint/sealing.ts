// Between the secrets of a snapshot and their ciphertexts.
import { keyIdentity } from "@purlin/protocol/secrets-providers";
import { isOutputValue, isSecret, rewriteMap, rewriteValue, someSpecial } from "@purlin/protocol/values";
import type { PropertyValue, Secret } from "@purlin/protocol/values";
import { isUserError, reword } from "@purlin/support";
import { batchesOf, decryptAll, encryptAll, undecryptable } from "../secrets/batches.js";
import type { Crypter, SecretsManager, SecretsProvider } from "../secrets/model.js";
import type { ResourceState, Snapshot } from "../snapshot/index.js";
import { parseSecretText, SealedSecret, secretText, withCiphertext, type WriteSecret } from "./values.js";

/** A secret keeps its ciphertext, so it is encrypted once and an unchanged one is saved unchanged. */
const ciphertexts = new WeakMap<Secret, { crypter: Crypter; ciphertext: string }>();

export function isSealed(value: PropertyValue): value is SealedSecret {
  return value instanceof SealedSecret;
}

export function isInTheClear(value: PropertyValue): boolean {
  return (isSecret(value) && !isSealed(value)) || (isOutputValue(value) && value.secret);
}

type Test = (value: PropertyValue) => boolean;

function resourceHolds({ inputs, outputs, replacementTrigger = null }: ResourceState, test: Test): boolean {
  return someSpecial(inputs, test) || someSpecial(outputs, test) || someSpecial(replacementTrigger, test);
}

export function snapshotHolds({ resources, pendingOperations }: Snapshot, test: Test): boolean {
  const holds = (resource: ResourceState): boolean => resourceHolds(resource, test);
  return resources.some(holds) || pendingOperations.some(({ resource }) => holds(resource));
}

function ciphertextsOf(resource: ResourceState): string[] {
  const found: string[] = [];
  resourceHolds(resource, (value) => {
    if (isSealed(value)) found.push(value.ciphertext);
    return false;
  });
  return found;
}

function unsealResource(
  resource: ResourceState,
  crypter: Crypter,
  plaintexts: ReadonlyMap<string, string>,
): ResourceState {
  const open = (value: PropertyValue): PropertyValue => {
    if (!isSealed(value)) return value;
    const plaintext = plaintexts.get(value.ciphertext);
    if (plaintext === undefined) throw undecryptable();
    const secret = parseSecretText(plaintext);
    ciphertexts.set(secret, { crypter, ciphertext: value.ciphertext });
    return secret;
  };
  try {
    const { inputs, outputs, replacementTrigger } = resource;
    const opened = { ...resource, inputs: rewriteMap(inputs, open), outputs: rewriteMap(outputs, open) };
    if (replacementTrigger === undefined) return opened;
    return { ...opened, replacementTrigger: rewriteValue(replacementTrigger, open) };
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    throw reword(cause, `In the state of ${resource.urn}: ${cause.problem}`);
  }
}

export async function unsealResources(resources: readonly ResourceState[], crypter: Crypter): Promise<ResourceState[]> {
  const opened = new Map<ResourceState, ResourceState>();
  const sealed = resources.filter((resource) => resourceHolds(resource, isSealed));
  for (const { items, texts } of batchesOf(sealed, ciphertextsOf)) {
    const plaintexts = await decryptAll([crypter], texts);
    for (const resource of items) opened.set(resource, unsealResource(resource, crypter, plaintexts));
  }
  return resources.map((resource) => opened.get(resource) ?? resource);
}

export async function unseal({ resources, pendingOperations }: Snapshot, crypter: Crypter): Promise<Snapshot> {
  const opened = await unsealResources([...resources, ...pendingOperations.map(({ resource }) => resource)], crypter);
  const pending = opened.splice(resources.length);
  return {
    resources: opened,
    pendingOperations: pendingOperations.map(({ type }, index) => ({ type, resource: pending[index]! })),
  };
}

/**
 * Gives what `encode` makes, with its secrets encrypted together afterwards. `encode` must not copy what it is given
 * for a secret. The key is unlocked only if a secret is not sealed, and may otherwise be left out.
 */
export async function encodeEncrypted<Json>(
  provider: SecretsProvider | undefined,
  secrets: Pick<SecretsManager, "unlock"> | undefined,
  encode: (writeSecret: WriteSecret) => Json,
): Promise<Json> {
  const identity = keyIdentity(provider);
  const blanks = new Map<Secret, ReturnType<typeof withCiphertext>>();
  const json = encode((secret) => {
    if (isSealed(secret)) {
      if (secret.keyIdentity !== identity) throw new Error("A sealed secret cannot be saved under another key.");
      return withCiphertext(secret.ciphertext);
    }
    if (!blanks.has(secret)) blanks.set(secret, withCiphertext(""));
    return blanks.get(secret)!;
  });
  if (blanks.size === 0) return json;
  if (!secrets) throw new Error("A secret cannot be saved without a key.");
  const crypter = await secrets.unlock();
  const fresh: Secret[] = [];
  for (const [secret, blank] of blanks) {
    const known = ciphertexts.get(secret);
    if (known?.crypter === crypter) blank.ciphertext = known.ciphertext;
    else fresh.push(secret);
  }
  for (const [secret, ciphertext] of await encryptAll(crypter, fresh, secretText)) {
    blanks.get(secret)!.ciphertext = ciphertext;
    ciphertexts.set(secret, { crypter, ciphertext });
  }
  return json;
}
