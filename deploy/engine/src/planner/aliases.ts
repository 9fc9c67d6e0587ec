import type { Alias } from "@purlin/protocol/messages";
import { createUrn, splitUrn, urnName, urnType, type Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import type { Goal } from "./goal.js";
import type { Entry, Graph } from "./graph.js";
import type { Moves } from "./moves.js";

/** The URN that a resource registered in this run had before, if that was another. */
type FormerUrn = (urn: Urn) => Urn | undefined;

/** What is known of the resources that were registered before. */
export interface Lineage {
  formerUrnOf(urn: Urn): Urn | undefined;
  stateOf(urn: Urn): ResourceState | undefined;
  heirOf(entry: Entry): Urn | undefined;
}

/** The old entry that a registration stands for. */
export function findOldEntry(graph: Graph, goal: Goal, lineage: Lineage, moves?: Moves): Entry | undefined {
  const direct = graph.live(goal.state.urn);
  if (direct) return direct;
  const movedFrom = moves?.formerUrns.get(goal.state.urn);
  const moved = movedFrom && graph.live(movedFrom);
  if (moved) return moved;
  const own = (goal.aliases ?? []).map((alias) => resolveAlias(alias, goal, (urn) => lineage.formerUrnOf(urn)));
  const isFree = (urn: Urn): boolean => !moves?.destinations.has(urn);
  const aliases = [...own, ...inheritedAliases(goal, own, lineage).filter(isFree)];
  const aliased = aliases.map((alias) => graph.live(alias)).find((entry) => entry !== undefined);
  if (aliased) return aliased;
  const namesake = findNamedAfterAncestor(graph, goal.state, lineage);
  return namesake && isFree(namesake.base.urn) ? namesake : undefined;
}

function findNamedAfterAncestor(
  graph: Graph,
  { urn, type, parent }: ResourceState,
  lineage: Lineage,
): Entry | undefined {
  const renames: [Urn, Urn][] = [];
  for (let ancestor = parent; ancestor; ancestor = lineage.stateOf(ancestor)?.parent) {
    const former = lineage.formerUrnOf(ancestor);
    if (former) renames.push([ancestor, former]);
  }
  if (!parent || renames.length === 0) return undefined;
  const { stack, project, name } = splitUrn(urn);
  const formerParent = lineage.formerUrnOf(parent) ?? parent;
  return namesUnderFormerAncestors(name, renames)
    .map((formerName) => graph.live(createUrn(stack, project, formerParent, type, formerName)))
    .find((entry) => entry?.base.parent === formerParent && !lineage.heirOf(entry));
}

/** The URNs under which the old state may hold a resource whose parent has moved. The first one found counts. */
function inheritedAliases(goal: Goal, own: readonly Urn[], lineage: Lineage): Urn[] {
  const { urn, parent } = goal.state;
  const formerParent = parent && lineage.formerUrnOf(parent);
  if (!parent || !formerParent) return [];

  // A child named after its parent was named after the parent's old name.
  const { stack, project } = splitUrn(urn);
  const parentName = urnName(parent);
  const underFormerParent = (child: Urn): Urn => {
    const name = urnName(child);
    const formerName = name.startsWith(parentName) ? urnName(formerParent) + name.slice(parentName.length) : name;
    return createUrn(stack, project, formerParent, urnType(child), formerName);
  };
  return [urn, ...own].map(underFormerParent);
}

/** Names for a resource that is named after an ancestor which was renamed, as `disk-web` inside `web`. */
function namesUnderFormerAncestors(name: string, renames: readonly (readonly [now: Urn, former: Urn])[]): string[] {
  return renames.flatMap(([now, former]) => {
    const [from, to] = [urnName(now), urnName(former)];
    const starts = [name.indexOf(from), name.lastIndexOf(from)].filter((start) => start >= 0 && from !== to);
    return starts.map((start) => name.slice(0, start) + to + name.slice(start + from.length));
  });
}

function resolveAlias({ urn, spec }: Alias, { state }: Goal, formerUrn: FormerUrn): Urn {
  if (urn) return urn as Urn;
  const now = splitUrn(state.urn);
  const namedParent = spec?.parentUrn as Urn | undefined;
  const parent = namedParent ? (formerUrn(namedParent) ?? namedParent) : state.parent;
  return createUrn(
    spec?.stack || now.stack,
    spec?.project || now.project,
    spec?.noParent ? undefined : parent,
    spec?.type || state.type,
    spec?.name || now.name,
  );
}
