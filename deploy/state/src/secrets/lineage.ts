// How the keys of one stack open each other. A later key opens an earlier one, and never the other way round.
import { createHash } from "node:crypto";
import { isSameKey, keyIdentity } from "@purlin/protocol/secrets-providers";
import { isObject, type JsonObject } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { decryptAll, undecryptable } from "./batches.js";
import { AesCrypter } from "./crypter.js";
import type { Crypter, SecretsManager, SecretsProvider } from "./model.js";

const VERSION = 1;

/** A later key, and with it a way to open an earlier one. */
export interface Successor {
  readonly provider: SecretsProvider;
  /** The earlier key, encrypted with the later. */
  readonly key: string;
}

function versionedField(provider: SecretsProvider, name: "successor" | "predecessors"): JsonObject | undefined {
  const field = provider.state?.[name];
  if (!isObject(field)) return undefined;
  if (field.version === VERSION) return field;
  throw new UserError("A later release of Purlin has changed this stack's key.", {
    code: "state/unsupported",
    fix: "Upgrade Purlin.",
  });
}

function withField(provider: SecretsProvider, name: string, field: unknown): SecretsProvider {
  return { ...provider, state: { ...provider.state, [name]: field } };
}

/** Names a key without its salt or wrapped form, either of which would let an old passphrase or service open it. */
export function fingerprint(provider: SecretsProvider): string {
  return createHash("sha256").update(keyIdentity(provider)).digest("hex");
}

/** The key that a change under way is moving to. */
export function successorOf(provider: SecretsProvider): Successor | undefined {
  const successor = versionedField(provider, "successor");
  const isWhole = isObject(successor?.provider) && typeof successor.key === "string";
  return isWhole ? (successor as unknown as Successor) : undefined;
}

/** The stack's earlier keys by fingerprint, each encrypted with this one. */
export function predecessorsOf(provider: SecretsProvider): Map<string, string> {
  const keys = versionedField(provider, "predecessors")?.keys;
  const entries = Object.entries(isObject(keys) ? keys : {});
  return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

/** Whether `provider` is `current`, or comes before or after it. */
export function isInLineage(provider: SecretsProvider, current: SecretsProvider): boolean {
  const isCurrentOrNext = isSameKey(provider, current) || isSameKey(provider, successorOf(current)?.provider);
  return isCurrentOrNext || predecessorsOf(current).has(fingerprint(provider));
}

/** A stack file names a key, and only the state knows what comes before and after it. */
export function withLineageOf(provider: SecretsProvider, source: SecretsProvider): SecretsProvider {
  return { ...provider, state: { ...source.state, ...provider.state } };
}

function keyFrom(base64: string | undefined): Crypter {
  if (base64 === undefined) throw undecryptable();
  return new AesCrypter(Buffer.from(base64, "base64"));
}

export async function unwrapKey(wrapped: string, crypter: Crypter): Promise<Crypter> {
  const [key] = await crypter.decrypt([wrapped]);
  return keyFrom(key);
}

/** The key and each of its predecessors, by fingerprint. */
export async function unlockLineage(secrets: SecretsManager): Promise<Map<string, Crypter>> {
  const crypter = await secrets.unlock();
  const lineage = new Map([[fingerprint(secrets.provider), crypter]]);
  const predecessors = predecessorsOf(secrets.provider);
  const keys = await decryptAll([crypter], predecessors.values());
  for (const [name, wrapped] of predecessors) lineage.set(name, keyFrom(keys.get(wrapped)));
  return lineage;
}

/** Lets `next` open all that the earlier keys could, such as an old export or an old stack file. */
export async function succeeding(earlier: readonly SecretsManager[], next: SecretsManager): Promise<SecretsManager> {
  const crypter = await next.unlock();
  const keys: Record<string, string> = {};
  for (const secrets of earlier) {
    for (const [name, key] of await unlockLineage(secrets)) {
      if (key.wrapKeyWith) keys[name] = await key.wrapKeyWith(crypter);
    }
  }
  const provider = withField(next.provider, "predecessors", { version: VERSION, keys });
  return { provider, unlock: () => next.unlock() };
}

/**
 * Lets `next` open what `current` encrypted. The state is saved under this while a change of key is under way,
 * so that whichever key the stack file names can read everything.
 */
export async function withSuccessor(current: SecretsManager, next: SecretsManager): Promise<SecretsManager> {
  const key = await (await current.unlock()).wrapKeyWith?.(await next.unlock());
  // A key that stays in its service opens by itself, whichever the stack file names.
  if (key === undefined) return current;
  const provider = withField(current.provider, "successor", { version: VERSION, provider: next.provider, key });
  return { provider, unlock: () => current.unlock() };
}
