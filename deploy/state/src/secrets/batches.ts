// Encrypts and decrypts many texts with few calls, none of which is large.
import { UserError } from "../error-codes.js";
import type { Crypter } from "./model.js";

const MOST_TEXTS = 1000;
const MOST_CHARACTERS = 4 * 2 ** 20;

/** Groups the items by the texts that they bring. The texts of a group are made only when it is asked for. */
export function* batchesOf<Item>(
  items: Iterable<Item>,
  textsOf: (item: Item) => readonly string[],
): Generator<{ items: Item[]; texts: string[] }> {
  let batch = { items: [] as Item[], texts: [] as string[] };
  let characters = 0;
  for (const item of items) {
    batch.items.push(item);
    for (const text of textsOf(item)) {
      batch.texts.push(text);
      characters += text.length;
    }
    if (batch.texts.length < MOST_TEXTS && characters < MOST_CHARACTERS) continue;
    yield batch;
    batch = { items: [], texts: [] };
    characters = 0;
  }
  if (batch.items.length > 0) yield batch;
}

export function undecryptable(): UserError {
  return new UserError("A secret cannot be decrypted: it is damaged, or was encrypted with another key.", {
    code: "secrets/undecryptable",
  });
}

export async function encryptOne(crypter: Crypter, plaintext: string): Promise<string> {
  const [ciphertext] = await crypter.encrypt([plaintext]);
  return ciphertext!;
}

/** The ciphertext of each item's text. */
export async function encryptAll<Item>(
  crypter: Crypter,
  all: Iterable<Item>,
  plaintextOf: (item: Item) => string,
): Promise<Map<Item, string>> {
  const encrypted = new Map<Item, string>();
  for (const { items, texts } of batchesOf(new Set(all), (item) => [plaintextOf(item)])) {
    const ciphertexts = await crypter.encrypt(texts);
    for (const [index, item] of items.entries()) encrypted.set(item, ciphertexts[index]!);
  }
  return encrypted;
}

/** The text of each ciphertext that one of the keys opens. A key is asked only for what those before it left. */
export async function decryptAll(
  crypters: Iterable<Crypter>,
  ciphertexts: Iterable<string>,
): Promise<Map<string, string>> {
  const decrypted = new Map<string, string>();
  const distinct = [...new Set(ciphertexts)];
  for (const crypter of crypters) {
    const left = distinct.filter((ciphertext) => !decrypted.has(ciphertext));
    for (const { texts } of batchesOf(left, (ciphertext) => [ciphertext])) {
      for (const [index, plaintext] of (await crypter.decrypt(texts)).entries()) {
        if (plaintext !== undefined) decrypted.set(texts[index]!, plaintext);
      }
    }
  }
  return decrypted;
}

/** What each ciphertext is under `crypter`: itself, if it is under that already, and nothing if no key opens it. */
export async function reencryptAll(
  crypter: Crypter,
  earlierKeys: Iterable<Crypter>,
  ciphertexts: readonly string[],
): Promise<Map<string, string>> {
  const current = await decryptAll([crypter], ciphertexts);
  const others = ciphertexts.filter((ciphertext) => !current.has(ciphertext));
  const otherKeys = [...earlierKeys].filter((key) => key !== crypter);
  const plaintexts = await decryptAll(otherKeys, others);
  const moved = await encryptAll(crypter, plaintexts.keys(), (ciphertext) => plaintexts.get(ciphertext)!);
  for (const ciphertext of current.keys()) moved.set(ciphertext, ciphertext);
  return moved;
}
