import { containerOf } from "./containers.js";
import { closure, type Entry, type Graph } from "./graph.js";
import { originalsUsedBy } from "./leftovers.js";
import type { Selection } from "./selection.js";

export interface Survivors {
  /** The program registered it again. */
  isClaimed(entry: Entry): boolean;
  /** The program registered it, and the selection left it as it was. */
  wasLeftOut(entry: Entry): boolean;
  /** Its step failed or was skipped, so that it still uses what it used before. */
  isUnfinished(entry: Entry): boolean;
}

export interface Deletions {
  readonly doomed: readonly Entry[];
  /** Doomed because they depend on a target, though dependents were not asked for. */
  readonly unnamed: readonly Entry[];
  /** Would be deleted, but something that stays needs them. */
  readonly spared: readonly Entry[];
}

/** What to delete once the program has registered all that it wants. */
export function chooseDeletions(graph: Graph, selection: Selection, survivors: Survivors): Deletions {
  const targets = selection.targetsIn(graph, true);
  const excluded = selection.excludedIn(graph);
  const justReplaced = (entry: Entry): boolean => Boolean(entry.state.delete && !entry.base.delete);
  const isUnwanted = (entry: Entry): boolean => {
    if (survivors.isUnfinished(entry)) return false;
    if (justReplaced(entry)) return true;
    const isSelected = (!targets || targets.has(entry)) && !excluded.has(entry);
    return isSelected && (entry.base.delete || !survivors.isClaimed(entry));
  };

  const present = graph.entries.filter((entry) => !entry.gone);
  const unwanted = present.filter(isUnwanted);
  if (unwanted.length === 0) return { doomed: [], unnamed: [], spared: [] };

  const staying = present.filter((entry) => !isUnwanted(entry));
  const contents = closure(
    [...excluded].flatMap((entry) => graph.componentsUsedBy(entry)),
    (entry) => graph.childrenOf(entry),
  );
  const unfinished = graph.entries.filter((entry) => survivors.isUnfinished(entry));
  const stillInUse = closure(unfinished, (entry) => graph.dependenciesOf(entry));
  const isOutdated = (entry: Entry): boolean =>
    Boolean(entry.state.delete) ||
    !survivors.isClaimed(entry) ||
    survivors.wasLeftOut(entry) ||
    survivors.isUnfinished(entry);
  const needed = closure([...staying, ...stillInUse, ...contents], (entry) => [
    ...needsOf(graph, entry),
    ...(isOutdated(entry) ? originalsUsedBy(graph, entry).filter(({ gone }) => !gone) : []),
  ]);

  const doomed = unwanted.filter((entry) => !needed.has(entry));
  const isNamed = (entry: Entry): boolean => justReplaced(entry) || selection.targets.matches(entry.base.urn);
  return {
    doomed,
    unnamed: targets && !selection.targetDependents ? doomed.filter((entry) => !isNamed(entry)) : [],
    spared: unwanted.filter((entry) => needed.has(entry) && !stillInUse.has(entry)),
  };
}

/**
 * A successor answers to the URN of a replaced resource. A provider is needed by its ID, and a
 * container by what was made inside it.
 */
function needsOf(graph: Graph, entry: Entry): Entry[] {
  const provider = graph.provider(entry.base.provider);
  const hasSuccessor = ({ base, state }: Entry): boolean => Boolean(state.delete && graph.live(base.urn));
  const needs = [...graph.dependenciesOf(entry)].filter((need) => need === provider || !hasSuccessor(need));
  const container = containerOf(graph, entry);
  return [...needs, ...(container ? [container] : [])].filter((need) => !need.gone);
}
