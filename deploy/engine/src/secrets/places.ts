// Marks values as secret by where they are, and not by their text.
import {
  containsSecret,
  formatPropertyPath,
  getProperty,
  isList,
  isMap,
  isSecret,
  makeSecret,
  parseDiffPath,
  revealSecrets,
  setProperty,
  valuesEqual,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";
import { memberOf } from "../planner/diff.js";

type Change = (member: PropertyValue, key: string | number) => PropertyValue;

/** A list or map with each member changed. It is the same object if none is. */
export function changeMembers<Value extends PropertyValue>(value: Value, change: Change): Value {
  if (isList(value)) {
    const items = value.map(change);
    return items.every((item, index) => item === value[index]) ? value : (items as PropertyValue as Value);
  }
  if (!isMap(value)) return value;
  let copy: Record<string, PropertyValue> | undefined;
  for (const key of Object.keys(value)) {
    const changed = change(value[key]!, key);
    if (changed !== value[key]) setProperty((copy ??= { ...(value as PropertyMap) }), key, changed);
  }
  return (copy ?? value) as Value;
}

function markAt(value: PropertyValue, [step, ...rest]: PropertyPath): PropertyValue {
  if (step === undefined) return value === null ? value : makeSecret(value);
  return changeMembers(value, (member, key) => {
    return step === "*" || String(step) === String(key) ? markAt(member, rest) : member;
  });
}

/** Each path is a property's exact name, or a path such as `users[*].password`. */
export function markPaths(map: PropertyMap, paths: readonly string[] = []): PropertyMap {
  let marked = map;
  for (const text of paths) {
    const path = Object.hasOwn(map, text) ? [text] : parseDiffPath(text);
    if (path.length > 0) marked = markAt(marked, path) as PropertyMap;
  }
  return marked;
}

/** Marks what has the place of a secret in `model`. A value that has marks of its own is left to them. */
export function markLike(value: PropertyValue, model: PropertyValue | undefined): PropertyValue {
  if (model === undefined || value === null || !containsSecret(model)) return value;
  if (isSecret(model)) return containsSecret(value) ? value : makeSecret(value);
  return changeMembers(value, (member, key) => markLike(member, memberOf(model, key)));
}

/** `old`, with the marks of `next` on each secret property that differs in nothing else. */
export function withMarksOf(old: PropertyMap, next: PropertyMap): PropertyMap {
  return changeMembers(old, (before, key) => {
    const after = getProperty(next, String(key));
    if (after === undefined || !containsSecret(before)) return before;
    return valuesEqual(revealSecrets(before), revealSecrets(after)) ? after : before;
  });
}

/** A path as far as the first secret on its way. The rest would show that secret's keys. */
export function pathUpToSecret(text: string, maps: readonly PropertyMap[]): string {
  const path = parseDiffPath(text);
  let values: (PropertyValue | undefined)[] = [...maps];
  for (const [length, key] of path.entries()) {
    if (values.some(isSecret)) return formatPropertyPath(path.slice(0, length));
    values = values.map((value) => memberOf(value, key));
  }
  return text;
}
