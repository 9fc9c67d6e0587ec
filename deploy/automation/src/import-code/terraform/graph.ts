// Which objects of a state depend on which. A state names only blocks, and each may have many instances.
import type { StateObject } from "./state-file.js";

/** Within the instances of a module, each has its own resources. */
function sharesInstances(left: StateObject, right: StateObject): boolean {
  for (const [depth, call] of left.modules.entries()) {
    const other = right.modules[depth];
    if (other?.name !== call.name) return true;
    if (other.key !== call.key) return false;
  }
  return true;
}

/**
 * Each object with those that it depends on, which come before it. A state that was applied in part can hold a
 * circle, and loses the edge that would close it.
 */
export function dependencyOrder(objects: readonly StateObject[]): Map<StateObject, StateObject[]> {
  const instances = new Map<string, StateObject[]>();
  for (const object of objects) {
    if (!instances.get(object.block)?.push(object)) instances.set(object.block, [object]);
  }
  const ordered = new Map<StateObject, StateObject[]>();
  const begun = new Set<string>();
  const visit = (block: string): void => {
    if (begun.has(block)) return;
    begun.add(block);
    const own = instances.get(block) ?? [];
    for (const dependency of new Set(own.flatMap(({ dependencies }) => dependencies))) visit(dependency);
    for (const object of own) {
      const blocks = new Set(object.dependencies.filter((dependency) => dependency !== block));
      const named = [...blocks].flatMap((dependency) => instances.get(dependency) ?? []);
      const upstream = named.filter((other) => ordered.has(other) && sharesInstances(object, other));
      ordered.set(object, upstream);
    }
  };
  for (const block of instances.keys()) visit(block);
  return ordered;
}

/** The dependencies that code must name, since neither its references nor its other dependencies lead to them. */
export function unreferenced(upstream: readonly StateObject[], referenced: readonly StateObject[]): StateObject[] {
  const covered = new Set(referenced.flatMap(({ block, dependencies }) => [block, ...dependencies]));
  const remaining = upstream.filter(({ block }) => !covered.has(block));
  const indirect = new Set(remaining.flatMap(({ dependencies }) => dependencies));
  return remaining.filter(({ block }) => !indirect.has(block));
}
