import type { ResourceState } from "@purlin/state/snapshot";

/** A resource that a preview would delete, and one that it would create. */
export interface Pair {
  readonly old: ResourceState;
  readonly next: ResourceState;
}

export function keyOfPair({ old, next }: Pair): string {
  return JSON.stringify([old.urn, next.urn]);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export function distinctPairs(pairs: readonly Pair[]): Pair[] {
  return [...new Map(pairs.map((pair) => [keyOfPair(pair), pair])).values()];
}

/** Those that share neither end with another. */
export function solePairs(given: readonly Pair[]): Pair[] {
  const pairs = distinctPairs(given);
  const [byOld, byNext] = [groupBy(pairs, ({ old }) => old), groupBy(pairs, ({ next }) => next)];
  return pairs.filter(({ old, next }) => byOld.get(old)!.length === 1 && byNext.get(next)!.length === 1);
}
