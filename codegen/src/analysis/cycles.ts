import { leavesOf, stronglyConnected, type Resource, type Type } from "@purlin/schema";

/** The resources that a value of this type can be, or can list. */
export function resourcesOf(type: Type): Resource[] {
  return leavesOf(type).flatMap((leaf) => (leaf.kind === "resource" && !leaf.target.isOverlay ? leaf.target : []));
}

/** Resources whose outputs lead to each other get the same number. */
export function resourceCycles(resources: Iterable<Resource>): Map<Resource, number> {
  const groups = stronglyConnected(resources, ({ outputs }) => outputs.flatMap(({ type }) => resourcesOf(type)));
  return new Map(groups.flatMap((group, index) => group.map((resource) => [resource, index] as const)));
}
