import type { Urn } from "@purlin/protocol/urn";
import { checkIntegrity, type IntegrityProblem } from "./integrity.js";
import type { ResourceState, Snapshot } from "./model.js";
import { sortResources } from "./order.js";
import { rewriteReferences, type ReferenceKind } from "./references.js";

export interface DroppedReference {
  readonly from: Urn;
  readonly kind: ReferenceKind;
  readonly to: Urn;
}

export interface Repair {
  readonly snapshot: Snapshot;
  /** Resources that were moved ahead of one that refers to them. */
  readonly moved: readonly Urn[];
  readonly dropped: readonly DroppedReference[];
  /** What no repair can mend, such as a missing provider or a duplicate. */
  readonly remaining: readonly IntegrityProblem[];
}

/** Mends the order, and drops references that dangle or close a cycle. It never removes or renames a resource. */
export function repair(snapshot: Snapshot): Repair {
  const sorted = sortResources(snapshot.resources).resources;
  const dropped = new Map<string, DroppedReference>();
  const earlier = new Set<Urn>();
  const resources = sorted.map((resource) => {
    const mended = rewriteReferences(resource, (to, kind) => {
      if (kind === "provider" || earlier.has(to)) return to;
      dropped.set(JSON.stringify([resource.urn, kind, to]), { from: resource.urn, kind, to });
      return undefined;
    });
    earlier.add(resource.urn);
    return mended;
  });
  return {
    snapshot: { ...snapshot, resources },
    moved: movedAhead(snapshot.resources, sorted),
    dropped: [...dropped.values()],
    remaining: checkIntegrity({ resources }),
  };
}

function movedAhead(before: readonly ResourceState[], after: readonly ResourceState[]): Urn[] {
  const positions = new Map(before.map((resource, position) => [resource, position]));
  const moved: Urn[] = [];
  let lowestLater = Infinity;
  for (const resource of after.toReversed()) {
    const position = positions.get(resource) ?? 0;
    if (position > lowestLater) moved.push(resource.urn);
    else lowestLater = position;
  }
  return moved.reverse();
}
