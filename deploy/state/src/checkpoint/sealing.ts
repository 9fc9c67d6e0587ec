// Between the secrets of a snapshot and their ciphertexts.
import { keyIdentity } from "@purlin/protocol/secrets-providers";
import { isOutputValue, isSecret, rewriteMap, rewriteValue, someSpecial } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue, Secret } from "@purlin/protocol/values";
import { isUserError, reword } from "@purlin/support";
import type { Crypter, SecretsProvider } from "../secrets/model.js";
import type { ResourceState, Snapshot } from "../snapshot/index.js";
import { parseSecretText, SealedSecret, secretText, type WriteSecret } from "./values.js";

/** A secret keeps its ciphertext, so it is encrypted once and an unchanged one is saved unchanged. */
const ciphertexts = new WeakMap<Secret, { crypter: Crypter; ciphertext: string }>();

export function isSealed(value: PropertyValue): value is SealedSecret {
  return value instanceof SealedSecret;
}

export function isInTheClear(value: PropertyValue): boolean {
  return (isSecret(value) && !isSealed(value)) || (isOutputValue(value) && value.secret);
}

type Test = (value: PropertyValue) => boolean;

export function resourceHolds({ inputs, outputs, replacementTrigger = null }: ResourceState, test: Test): boolean {
  return someSpecial(inputs, test) || someSpecial(outputs, test) || someSpecial(replacementTrigger, test);
}

export function snapshotHolds({ resources, pendingOperations }: Snapshot, test: Test): boolean {
  const holds = (resource: ResourceState): boolean => resourceHolds(resource, test);
  return resources.some(holds) || pendingOperations.some(({ resource }) => holds(resource));
}

function unsealer(crypter: Crypter): (value: PropertyValue) => PropertyValue {
  return (value) => {
    if (!isSealed(value)) return value;
    const secret = parseSecretText(crypter.decrypt(value.ciphertext));
    ciphertexts.set(secret, { crypter, ciphertext: value.ciphertext });
    return secret;
  };
}

export function unsealMap(map: PropertyMap, crypter: Crypter): PropertyMap {
  return rewriteMap(map, unsealer(crypter));
}

function unsealResource(resource: ResourceState, crypter: Crypter): ResourceState {
  if (!resourceHolds(resource, isSealed)) return resource;
  try {
    const { inputs, outputs, replacementTrigger } = resource;
    const opened = { ...resource, inputs: unsealMap(inputs, crypter), outputs: unsealMap(outputs, crypter) };
    if (replacementTrigger === undefined) return opened;
    return { ...opened, replacementTrigger: rewriteValue(replacementTrigger, unsealer(crypter)) };
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    throw reword(cause, `In the state of ${resource.urn}: ${cause.problem}`);
  }
}

export function unseal({ resources, pendingOperations }: Snapshot, crypter: Crypter): Snapshot {
  return {
    resources: resources.map((resource) => unsealResource(resource, crypter)),
    pendingOperations: pendingOperations.map(({ type, resource }) => ({
      type,
      resource: unsealResource(resource, crypter),
    })),
  };
}

/** `crypter` may be left out when every secret is sealed. */
export function encryptingWith(provider: SecretsProvider | undefined, crypter: Crypter | undefined): WriteSecret {
  const identity = keyIdentity(provider);
  return (secret) => {
    if (isSealed(secret)) {
      if (secret.keyIdentity !== identity) throw new Error("A sealed secret cannot be saved under another key.");
      return { ciphertext: secret.ciphertext };
    }
    if (!crypter) throw new Error("A secret cannot be saved without a key.");
    let known = ciphertexts.get(secret);
    if (known?.crypter !== crypter) {
      known = { crypter, ciphertext: crypter.encrypt(secretText(secret)) };
      ciphertexts.set(secret, known);
    }
    return { ciphertext: known.ciphertext };
  };
}

export const inTheClear: WriteSecret = (secret) => ({ plaintext: secretText(secret) });
