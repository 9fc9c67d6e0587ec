// A leftover is the original of a replacement that an earlier run did not get to delete.
import { referencesOf, type ResourceState } from "@purlin/state/snapshot";
import { ownsObject } from "./gate.js";
import { closure, type Entry, type Graph } from "./graph.js";

export function madeBefore(left: ResourceState, right: ResourceState): boolean {
  return Date.parse(left.created ?? "") < Date.parse(right.created ?? "");
}

/** The earlier objects of the resource that has this entry's URN. */
export function leftoversOf(graph: Graph, { base }: Entry): Entry[] {
  return graph.named(base.urn).filter((entry) => entry.base.delete && !entry.gone);
}

/**
 * The replaced originals that a resource still goes by, unless it has been brought up to date since. A resource that
 * was left out is listed ahead of them, so the graph does not count them among its dependencies.
 */
export function originalsUsedBy(graph: Graph, { base }: Entry): Entry[] {
  if (!base.custom || base.external) return [];
  const uses = referencesOf(base).filter(({ kind }) => kind === "property dependency" || kind === "replaceWith");
  return uses.flatMap(({ urn }) => graph.named(urn)).filter(({ state }) => state.delete && ownsObject(state));
}

/** Whether an earlier run replaced `partner`, which the resource names in `replaceWith`, and did not get to it. */
export function missedReplacementOf(graph: Graph, { base }: Entry, partner: Entry): boolean {
  const wasNamed = base.replaceWith?.includes(partner.base.urn) ?? false;
  const isUnfinished = graph.named(partner.base.urn).some((entry) => entry.base.delete);
  return wasNamed && isUnfinished && madeBefore(base, partner.base);
}

/** Those of `leaving` that must wait for a user which the state lists ahead of them, with all that they need. */
export function listedBehindTheirUsers(graph: Graph, leaving: readonly Entry[]): Set<Entry> {
  const originals = leaving.flatMap((user) =>
    originalsUsedBy(graph, user).filter(({ position }) => position > user.position),
  );
  const isLeaving = new Set(leaving);
  return closure(
    originals.filter((entry) => isLeaving.has(entry)),
    (entry) => graph.dependenciesOf(entry),
  );
}
