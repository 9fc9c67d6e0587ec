import type { Urn } from "@purlin/protocol/urn";
import { closure, type Entry, type Graph } from "./graph.js";
import type { Scope } from "./scope.js";

export interface Survivors {
  /** The old entries that the program registered again. */
  readonly claimed: ReadonlySet<Entry>;
  /** Those of them whose step failed or was skipped, so that they still use what they used before. */
  readonly unsettled: ReadonlySet<Entry>;
}

export interface Deletions {
  readonly doomed: readonly Entry[];
  /** Doomed because they depend on a target, though dependents were not asked for. */
  readonly unnamed: readonly Entry[];
  /** Would be deleted, but something that stays needs them. */
  readonly spared: readonly Entry[];
}

/** What to delete once the program has registered all that it wants. */
export function chooseDeletions(graph: Graph, scope: Scope, { claimed, unsettled }: Survivors): Deletions {
  const targets = scope.targetsIn(graph, true);
  const excluded = scope.excludedIn(graph);
  const justReplaced = (entry: Entry): boolean => Boolean(entry.state.delete && !entry.base.delete);
  const isClaimed = (entry: Entry): boolean => {
    const owner = entry.base.viewOf && graph.live(entry.base.viewOf);
    return claimed.has(owner || entry);
  };
  const isUnwanted = (entry: Entry): boolean => {
    if (unsettled.has(entry)) return false;
    if (justReplaced(entry)) return true;
    const inScope = (!targets || targets.has(entry)) && !excluded.has(entry);
    return inScope && (entry.base.delete || !isClaimed(entry));
  };

  const present = graph.entries.filter((entry) => !entry.gone);
  const unwanted = present.filter(isUnwanted);
  if (unwanted.length === 0) return { doomed: [], unnamed: [], spared: [] };

  const staying = present.filter((entry) => !isUnwanted(entry));
  const contents = closure(
    [...excluded].flatMap((entry) => graph.componentsUsedBy(entry)),
    (entry) => graph.childrenOf(entry),
  );
  const stillInUse = closure(unsettled, (entry) => graph.dependenciesOf(entry));
  const needed = closure([...staying, ...stillInUse, ...contents], (entry) => needsOf(graph, entry));

  const doomed = unwanted.filter((entry) => !needed.has(entry));
  const isNamed = (entry: Entry): boolean => justReplaced(entry) || scope.targets.matches(entry.base.urn);
  return {
    doomed,
    unnamed: targets && !scope.targetDependents ? doomed.filter((entry) => !isNamed(entry)) : [],
    spared: unwanted.filter((entry) => needed.has(entry) && !stillInUse.has(entry)),
  };
}

/** A replaced resource is not needed, since its successor answers to the URN. A provider is needed by its ID. */
function needsOf(graph: Graph, entry: Entry): Entry[] {
  const provider = graph.provider(entry.base.provider);
  const hasSuccessor = ({ base, state }: Entry): boolean => Boolean(state.delete && graph.live(base.urn));
  return [...graph.dependenciesOf(entry)].filter((need) => !need.gone && (need === provider || !hasSuccessor(need)));
}

/**
 * Groups deletions into waves, deepest dependents first. A whole wave ends before the next begins, as in Pulumi:
 * stacks come to rely on that for dependencies that they never declared.
 */
export function deletionWaves(graph: Graph, doomed: readonly Entry[]): Entry[][] {
  const waves: Entry[][] = [];
  const depths = new Map<Entry, number>();
  const deepestInside = new Map<Urn, number>();
  for (const entry of doomed.toSorted((left, right) => left.key - right.key)) {
    let depth = 0;
    for (const dependency of graph.dependenciesOf(entry)) depth = Math.max(depth, (depths.get(dependency) ?? -1) + 1);
    for (const { base } of graph.componentsUsedBy(entry))
      depth = Math.max(depth, (deepestInside.get(base.urn) ?? -1) + 1);
    depths.set(entry, depth);
    (waves[depth] ??= []).push(entry);

    let ancestor = entry.base.parent;
    while (ancestor && (deepestInside.get(ancestor) ?? -1) < depth) {
      deepestInside.set(ancestor, depth);
      ancestor = graph.named(ancestor)[0]?.base.parent;
    }
  }
  return waves.reverse();
}

/** The doomed entry whose delete takes this one along. What an earlier update replaced cannot hold a live resource. */
export function containerOf(graph: Graph, { base }: Entry, doomed: { has(entry: Entry): boolean }): Entry | undefined {
  const named = base.deletedWith ? graph.named(base.deletedWith) : [];
  return named.find((entry) => doomed.has(entry) && (base.delete || !entry.base.delete));
}
