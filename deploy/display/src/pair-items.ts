// Decides which item of an old list became which of the new one.
import { isList, isMap, revealSecrets, toJson, valuesEqual, type PropertyValue } from "@purlin/protocol/values";
import { loadDiff, MOST_EDITS } from "./text-diff.js";

export type Pair = [index: number, before: PropertyValue | undefined, after: PropertyValue | undefined];
type Items = readonly PropertyValue[];

export function isEmpty(value: PropertyValue | undefined): boolean {
  return value == null || value === "" || ((isList(value) || isMap(value)) && Object.keys(value).length === 0);
}

function* pairByPlace(before: Items, after: Items, oldStart: number, newStart: number): Generator<Pair> {
  for (let offset = 0; offset < Math.max(before.length, after.length); offset++) {
    yield [(offset < after.length ? newStart : oldStart) + offset, before[offset], after[offset]];
  }
}

/** An insertion does not show as a change to all that follow it. */
export function* pairListItems(before: Items, after: Items): Generator<Pair> {
  const runs = loadDiff().diffArrays([...before], [...after], { comparator: valuesEqual, maxEditLength: MOST_EDITS });
  if (!runs) return yield* pairByPlace(before, after, 0, 0);
  let [oldStart, newStart, oldEnd, newEnd] = [0, 0, 0, 0];
  const sinceLastMatch = (): Generator<Pair> =>
    pairByPlace(before.slice(oldStart, oldEnd), after.slice(newStart, newEnd), oldStart, newStart);
  for (const { added, removed, count } of runs) {
    if (added) newEnd += count;
    else if (removed) oldEnd += count;
    else {
      yield* sinceLastMatch();
      oldStart = oldEnd += count;
      newStart = newEnd += count;
    }
  }
  yield* sinceLastMatch();
}

/** Text that is the same for two members that differ only in empty properties, or in the order of the sets inside. */
function identityOf(value: PropertyValue, isSet: IsSet, path: readonly string[]): string {
  if (isList(value)) {
    const items = value.map((item) => identityOf(item, isSet, [...path, "*"]));
    return `[${(isSet(path) ? items.sort() : items).join()}]`;
  }
  if (!isMap(value)) return JSON.stringify(toJson(value, () => null));
  const filled = Object.entries(value).filter(([, member]) => !isEmpty(member));
  const entries = filled.map(([key, member]) => JSON.stringify(key) + identityOf(member, isSet, [...path, key]));
  return `{${entries.sort().join()}}`;
}

/** Takes a path from the set down. */
type IsSet = (path: readonly string[]) => boolean;

/** The members that go, and then those that come. */
export function* pairSetMembers(before: Items, after: Items, isSet: IsSet): Generator<Pair> {
  const identify = (member: PropertyValue): string => identityOf(revealSecrets(member), isSet, ["*"]);
  const [oldIdentities, newIdentities] = [before.map(identify), after.map(identify)];
  const [had, has] = [new Set(oldIdentities), new Set(newIdentities)];
  for (const [index, identity] of oldIdentities.entries()) {
    if (!has.has(identity)) yield [index, before[index], undefined];
  }
  for (const [index, identity] of newIdentities.entries()) {
    if (!had.has(identity)) yield [index, undefined, after[index]];
  }
}
