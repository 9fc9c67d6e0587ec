import { stronglyConnected, type Resource, type Type } from "@purlin/schema";

/** The resources that a value of this type can be, or can list. */
export function resourcesOf(type: Type): Resource[] {
  if (type.kind === "array" || type.kind === "map") return resourcesOf(type.element);
  if (type.kind === "union") return type.members.flatMap(resourcesOf);
  return type.kind === "resource" && !type.target.isOverlay ? [type.target] : [];
}

/** Resources whose outputs lead to each other get the same number. */
export function resourceCycles(resources: Iterable<Resource>): Map<Resource, number> {
  const groups = stronglyConnected(resources, ({ outputs }) => outputs.flatMap(({ type }) => resourcesOf(type)));
  return new Map(groups.flatMap((group, index) => group.map((resource) => [resource, index] as const)));
}
