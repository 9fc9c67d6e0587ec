import {
  formatPropertyPath,
  isList,
  isMap,
  isSecret,
  makeSecret,
  parsePropertyPath,
  setProperty,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";
import { memberOf } from "./diff.js";

export interface IgnoredChanges {
  readonly inputs: PropertyMap;
  /** Paths that lead through an element which was added or removed, and so have no old value to keep. */
  readonly unreachable: readonly string[];
}

/** Puts the old value back at each of the paths. */
export function ignoreChanges(olds: PropertyMap, news: PropertyMap, paths: readonly string[] = []): IgnoredChanges {
  let inputs = news;
  const unreachable = new Set<string>();
  for (const path of paths.map(parsePropertyPath)) {
    const miss = (): void => void unreachable.add(formatPropertyPath(path));
    if (path.length > 0) inputs = restore(olds, inputs, path, { miss, oldIsSecret: false }) as PropertyMap;
  }
  return { inputs, unreachable: [...unreachable] };
}

type MaybeValue = PropertyValue | undefined;

interface Descent {
  readonly miss: () => void;
  /** The old value lies inside a secret, and the new one does not. */
  readonly oldIsSecret: boolean;
}

function restore(before: MaybeValue, after: MaybeValue, path: PropertyPath, descent: Descent): MaybeValue {
  const [key, ...rest] = path;
  if (key === undefined) return before !== undefined && descent.oldIsSecret ? makeSecret(before) : before;
  if (isSecret(after)) {
    const inner = isSecret(before) ? before.value : before;
    return makeSecret(restore(inner, after.value, path, { ...descent, oldIsSecret: false }) ?? null);
  }
  if (isSecret(before)) return restore(before.value, after, path, { ...descent, oldIsSecret: true });
  if (isList(before) && isList(after)) return restoreInList(before, after, key, rest, descent);
  if (isMap(after) && typeof key === "string") return restoreInMap(before, after, key, rest, descent);
  if (memberOf(before, key) !== undefined || memberOf(after, key) !== undefined) descent.miss();
  return after;
}

function restoreInList(
  before: readonly PropertyValue[],
  after: readonly PropertyValue[],
  key: string | number,
  rest: PropertyPath,
  descent: Descent,
): PropertyValue {
  const resized = key === "*" ? before.length !== after.length : key in before !== key in after;
  if (resized) descent.miss();
  return after.map((item, index) => {
    const named = index < before.length && (key === "*" || key === index);
    return named ? (restore(before[index], item, rest, descent) ?? null) : item;
  });
}

function restoreInMap(
  before: MaybeValue,
  after: PropertyMap,
  key: string,
  rest: PropertyPath,
  descent: Descent,
): PropertyValue {
  if (!isMap(before) && (key === "*" || rest.length > 0)) {
    if (rest.length > 0) descent.miss();
    return after;
  }
  const keys = key === "*" ? Object.keys({ ...after, ...(before as PropertyMap) }) : [key];
  const restored: Record<string, PropertyValue> = { ...after };
  for (const name of keys) {
    const isNewBranch = key === "*" && rest.length > 0 && memberOf(before, name) === undefined;
    if (isNewBranch) continue;
    const value = restore(memberOf(before, name), memberOf(after, name), rest, descent);
    if (value === undefined) delete restored[name];
    else setProperty(restored, name, value);
  }
  return restored;
}
