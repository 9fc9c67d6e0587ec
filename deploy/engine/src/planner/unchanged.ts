import { kindOf, type PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";

/** A moved line is no reason to write the state. */
const INCIDENTAL: ReadonlySet<string> = new Set(["sourcePosition", "unknownFields"] satisfies (keyof ResourceState)[]);
const VALUES: ReadonlySet<string> = new Set(["inputs", "outputs", "replacementTrigger"]);

type Fields = Readonly<Record<string, unknown>>;

/** Whether saving `next` in place of `old` would change nothing that matters. */
export function isUnchanged(old: ResourceState, next: ResourceState): boolean {
  const [before, after] = [old as unknown as Fields, next as unknown as Fields];
  const matches = (field: string): boolean => {
    if (INCIDENTAL.has(field)) return true;
    return VALUES.has(field) ? identical(before[field], after[field]) : sameOption(before[field], after[field]);
  };
  return Object.keys(after).every(matches) && Object.keys(before).every((key) => key in after || matches(key));
}

/** Stricter than `valuesEqual`: a null is not an absence, and an asset's path counts. */
export function identical(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object" || left === null || right === null) return false;
  if (kindOf(left as PropertyValue) !== kindOf(right as PropertyValue)) return false;
  const keys = Object.keys(left);
  if (keys.length !== Object.keys(right).length) return false;
  return keys.every((key) => Object.hasOwn(right, key) && identical((left as Fields)[key], (right as Fields)[key]));
}

/** An absent option equals an empty one. */
function sameOption(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  const isObject = (value: unknown): boolean => typeof value === "object" && value !== null;
  if (!isObject(left) && !isObject(right)) return !left && !right;
  const [before, after] = [(left ?? {}) as Fields, (right ?? {}) as Fields];
  const member = (fields: Fields, key: string): unknown => (Object.hasOwn(fields, key) ? fields[key] : undefined);
  const keys = [...Object.keys(before), ...Object.keys(after).filter((key) => !Object.hasOwn(before, key))];
  return keys.every((key) => sameOption(member(before, key), member(after, key)));
}
