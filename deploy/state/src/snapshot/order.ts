import type { Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "./model.js";
import { referenceTo, isProvider, referencesOf } from "./references.js";

export interface SortedResources {
  readonly resources: ResourceState[];
  /** References that close a cycle, and so still point forward. */
  readonly cycles: { readonly from: ResourceState; readonly to: Urn }[];
}

/** Moves each resource after those it refers to. A list that is in order stays as it is. */
export function sortResources(resources: readonly ResourceState[]): SortedResources {
  const needsOf = indexNeeds(resources);
  const sorted: SortedResources = { resources: [], cycles: [] };
  const marks = new Map<ResourceState, "open" | "placed">();

  for (const start of resources) {
    if (marks.has(start)) continue;
    marks.set(start, "open");
    // An explicit stack, because a dependency chain can be deeper than the call stack.
    const path = [{ resource: start, needs: needsOf(start).values() }];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const { value: need } = top.needs.next();
      if (!need) {
        marks.set(top.resource, "placed");
        sorted.resources.push(top.resource);
        path.pop();
      } else if (!marks.has(need)) {
        marks.set(need, "open");
        path.push({ resource: need, needs: needsOf(need).values() });
      } else if (marks.get(need) === "open") {
        sorted.cycles.push({ from: top.resource, to: need.urn });
      }
    }
  }
  return sorted;
}

function indexNeeds(resources: readonly ResourceState[]): (resource: ResourceState) => ResourceState[] {
  const firstByUrn = new Map<Urn, ResourceState>();
  const providers = new Map<string, ResourceState>();
  for (const resource of resources.toReversed()) {
    firstByUrn.set(resource.urn, resource);
    if (isProvider(resource)) providers.set(referenceTo(resource), resource);
  }
  return (resource) =>
    referencesOf(resource).flatMap(({ kind, urn }) => {
      const need = kind === "provider" ? providers.get(resource.provider ?? "") : firstByUrn.get(urn);
      return need ?? [];
    });
}
