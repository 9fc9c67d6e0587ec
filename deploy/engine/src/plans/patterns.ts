import {
  Archive,
  Asset,
  getProperty,
  isArchive,
  isAsset,
  isSecret,
  isUnknown,
  rewriteValue,
  SECRET_SIGNATURE,
  SIGNATURE_KEY,
  toJson,
  UNKNOWN_TEXT,
  valuesEqual,
} from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { isObject } from "@purlin/support";

/** A value as a plan holds it. Not even a secret's hash is kept, since a short secret could be guessed from it. */
export function toPattern(value: PropertyValue | undefined): JsonValue {
  const reduced = rewriteValue(value ?? null, (item) => {
    if (isAsset(item)) return new Asset({ hash: item.hash });
    if (isArchive(item)) return new Archive({ hash: item.hash });
    return isSecret(item) && isUnknown(item.value) ? item.value : item;
  });
  return toJson(reduced, () => ({ [SIGNATURE_KEY]: SECRET_SIGNATURE }));
}

export function changedKeys(olds: PropertyMap, news: PropertyMap): string[] {
  return Object.keys({ ...olds, ...news }).filter(
    (key) => !valuesEqual(getProperty(olds, key), getProperty(news, key)),
  );
}

/** What the preview did not know may turn out to be anything. */
export function fitsPattern(pattern: unknown, actual: unknown): boolean {
  if (pattern === UNKNOWN_TEXT) return true;
  if (Array.isArray(pattern) && Array.isArray(actual)) {
    return pattern.length === actual.length && pattern.every((item, index) => fitsPattern(item, actual[index]));
  }
  if (!isObject(pattern) || !isObject(actual)) return (pattern ?? null) === (actual ?? null);
  const keys = Object.keys({ ...pattern, ...actual });
  return keys.every((key) => fitsPattern(getProperty(pattern, key), getProperty(actual, key)));
}
