import { containerOf } from "./containers.js";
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

/**
 * A replaced resource is not needed, since its successor answers to the URN. A provider is needed by its ID, and a
 * container by what was made inside it.
 */
function needsOf(graph: Graph, entry: Entry): Entry[] {
  const provider = graph.provider(entry.base.provider);
  const hasSuccessor = ({ base, state }: Entry): boolean => Boolean(state.delete && graph.live(base.urn));
  const needs = [...graph.dependenciesOf(entry)].filter((need) => need === provider || !hasSuccessor(need));
  const container = containerOf(graph, entry);
  return [...needs, ...(container ? [container] : [])].filter((need) => !need.gone);
}
