// A component has no object and often no inputs, so it is known by what is inside it.
import type { Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import { inputsOf } from "./inputs.js";
import { groupBy, solePairs, type Pair } from "./pairs.js";
import type { Sight } from "./sight.js";

function componentsAmong(resources: readonly ResourceState[]): Map<Urn | undefined, ResourceState> {
  return new Map(resources.filter(({ custom }) => !custom).map((resource) => [resource.urn, resource]));
}

/** A dropped component and a new one, where resources that stay go from the one to the other and no further. */
export function parentPairs({ kept, dropped, created }: Sight): Pair[] {
  const [olds, nexts] = [componentsAmong(dropped), componentsAmong(created)];
  const parentsOf = (child: { old?: ResourceState; next?: ResourceState }): Pair[] => {
    const [old, next] = [olds.get(child.old?.parent), nexts.get(child.next?.parent)];
    return old && next && old.type === next.type ? [{ old, next }, ...parentsOf({ old, next })] : [];
  };
  return solePairs([...kept.values()].flatMap((step) => parentsOf({ old: step.old, next: step.new })));
}

function typesInside(component: ResourceState, children: ReadonlyMap<Urn | undefined, ResourceState[]>): string[] {
  const inside = children.get(component.urn) ?? [];
  return inside.flatMap((child) => [...(child.custom ? [child.type] : []), ...typesInside(child, children)]);
}

/** The components that can be said to have moved. */
export function componentPairs(sight: Sight): Pair[] {
  const known = parentPairs(sight);
  const paired = new Set(known.flatMap(({ old, next }) => [old, next]));
  const [olds = [], nexts = []] = [sight.dropped, sight.created].map((resources) => {
    return resources.filter((resource) => !resource.custom && !paired.has(resource));
  });
  const keyOf = (component: ResourceState): string => `${component.type} ${inputsOf(component).fingerprint([])}`;
  const nextsByKey = groupBy(nexts, keyOf);
  const lastOfAKind = [...groupBy(olds, keyOf)].flatMap(([key, [old, otherOld]]) => {
    const [next, otherNext] = nextsByKey.get(key) ?? [];
    return old && next && !otherOld && !otherNext ? [{ old, next }] : [];
  });

  // A child follows a parent that moves, so this would join two that were found to be different.
  const [leaving, coming] = [
    groupBy(sight.dropped, ({ parent }) => parent),
    groupBy(sight.created, ({ parent }) => parent),
  ];
  const wouldJoinChildren = ({ old, next }: Pair): boolean => {
    const types = new Set(typesInside(old, leaving));
    return typesInside(next, coming).some((type) => types.has(type));
  };
  return [...known, ...lastOfAKind].filter((pair) => !wouldJoinChildren(pair));
}
