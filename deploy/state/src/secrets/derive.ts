import { createHmac, pbkdf2 } from "node:crypto";
import { promisify } from "node:util";
import { AesCrypter, KEY_BYTES } from "./crypter.js";

const ROUNDS = 1_000_000;
/** Bounds the memory of a service that goes through stacks without end. */
const MOST_KEYS_KEPT = 10_000;

/** By salt and passphrase together, so a caller gets only a key that it could derive itself. Oldest use first. */
const derived = new Map<string, Promise<AesCrypter>>();

async function derive(passphrase: string, salt: Buffer): Promise<AesCrypter> {
  return new AesCrypter(await promisify(pbkdf2)(passphrase, salt, ROUNDS, KEY_BYTES, "sha256"));
}

/** Pulumi's key for a passphrase. That takes most of a second, so a process does it once for each. */
export function deriveKey(passphrase: string, salt: Buffer): Promise<AesCrypter> {
  const name = `${salt.toString("base64")}:${createHmac("sha256", salt).update(passphrase).digest("base64")}`;
  const key = derived.get(name) ?? derive(passphrase, salt);
  derived.delete(name);
  derived.set(name, key);
  if (derived.size > MOST_KEYS_KEPT) derived.delete(derived.keys().next().value!);
  return key;
}
