// Finds secrets by their text, where a provider has copied them to another attribute or into a message.
import { createHash } from "node:crypto";
import { MASK, Masker, spellingsOf } from "@purlin/protocol/masking";
import {
  containsSecret,
  getProperty,
  isSecret,
  makeSecret,
  revealSecrets,
  rewriteMap,
  someValue,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { mapEntries } from "./types.js";

/** A shorter text turns up inside others by chance. */
const SHORTEST_TELLING_TEXT = 6;

export function secretTexts(...values: readonly PropertyValue[]): string[] {
  const texts = new Set<string>();
  const collect = (item: PropertyValue): boolean => {
    if (typeof item === "string" && item !== "") texts.add(item);
    return false;
  };
  someValue(values, (item) => isSecret(item) && someValue(item.value, collect));
  return [...texts];
}

const DIGESTS = ["md5", "sha1", "sha256", "sha512"];

/** What providers commonly make of a value. A digest counts, since a weak secret can be guessed from it. */
export function derivedForms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const digests = DIGESTS.map((algorithm) => createHash(algorithm).update(bytes).digest());
  const encoded = [bytes, ...digests].flatMap((each) => [each.toString("hex"), each.toString("base64")]);
  const telling = [secret.trim(), secret.toLowerCase(), encodeURIComponent(bytes.toString()), ...encoded];
  return [secret, secret.normalize("NFC"), ...telling.filter((form) => form.length >= SHORTEST_TELLING_TEXT)];
}

function revealsAny(text: string, secrets: readonly string[]): boolean {
  return secrets.some((secret) => text === secret || (secret.length >= SHORTEST_TELLING_TEXT && text.includes(secret)));
}

/** Marks each string that is or holds one of the secrets, such as a password inside a connection URL. */
export function markCopies(properties: PropertyMap, secrets: readonly string[]): PropertyMap {
  if (secrets.length === 0) return properties;
  const mark = (value: PropertyValue): PropertyValue => {
    if (isSecret(value)) return makeSecret(revealSecrets(value.value));
    return typeof value === "string" && revealsAny(value, secrets) ? makeSecret(value) : value;
  };
  return rewriteMap(properties, mark);
}

export function maskSecrets(message: string, secrets: readonly string[]): string {
  const texts = secrets.flatMap((secret) => [secret, secret.trim()]).filter((text) => text !== "");
  const masker = new Masker();
  masker.learnTexts(texts);
  let masked = masker.mask(message);
  // A provider quotes the value that it refuses, which gives away even the shortest.
  for (const text of texts) {
    for (const spelling of spellingsOf(text)) masked = masked.replaceAll(`"${spelling}"`, `"${MASK}"`);
  }
  return masked;
}

/** Marks each property that held a secret in `earlier` and would now hold none. */
export function keepSecrets(properties: PropertyMap, earlier: PropertyMap): PropertyMap {
  return mapEntries(properties, (value, key) => {
    return containsSecret(getProperty(earlier, key) ?? null) && !containsSecret(value) ? makeSecret(value) : value;
  });
}
