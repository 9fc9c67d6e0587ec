// Finds secrets by their text, where a provider has copied them to another attribute or into a message.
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

export function revealsAny(text: string, secrets: readonly string[]): boolean {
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
  let masked = message;
  for (const secret of secrets.toSorted((left, right) => right.length - left.length)) {
    // Providers quote values as Go does, which escapes much as JSON does.
    const quoted = JSON.stringify(secret);
    masked = masked.replaceAll(quoted, '"[secret]"');
    if (secret.length < SHORTEST_TELLING_TEXT) continue;
    masked = masked.replaceAll(secret, "[secret]").replaceAll(quoted.slice(1, -1), "[secret]");
  }
  return masked;
}

/** Marks each property that held a secret in `earlier` and would now hold none. */
export function keepSecrets(properties: PropertyMap, earlier: PropertyMap): PropertyMap {
  return mapEntries(properties, (value, key) => {
    return containsSecret(getProperty(earlier, key) ?? null) && !containsSecret(value) ? makeSecret(value) : value;
  });
}
