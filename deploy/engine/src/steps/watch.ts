// Before the deletes: notes the objects that are there now, to be read again when the deletes are over.
import { ownsObject } from "../planner/gate.js";
import type { Entry } from "../planner/graph.js";
import { ask, type Run } from "../run/run.js";
import { readObject } from "./read-object.js";
import { madeSinceLeftovers } from "./succession.js";

export interface Leaving {
  has(entry: Entry): boolean;
}

/**
 * Two resources can have one object and nothing else in common, not even a package. So all that could have taken the
 * place of a deleted one is watched, at two reads each however many deletes there are.
 */
export async function watchBystanders(run: Run, deleted: readonly Entry[], leaving: Leaving): Promise<void> {
  const objects = deleted.filter(({ state }) => ownsObject(state));
  if (run.options.dryRun || objects.length === 0) return;
  // Until the program has ended, what it has not declared is no leftover.
  const isEarly = objects.some((entry) => run.earlyDeletions.has(entry));
  const bystanders = [
    ...run.atRisk.takeChanged(),
    ...objects.flatMap((entry) => run.lookalikes.takeNamesakes(entry)),
    ...(isEarly ? [] : madeSinceLeftovers(run, new Set(objects))),
  ];
  const stays = (entry: Entry): boolean => {
    const { gone, state } = entry;
    const isGoing = leaving.has(entry) || run.earlyDeletions.has(entry);
    return !gone && !isGoing && !state.delete && !state.pendingReplacement && ownsObject(state);
  };
  // What a provider does not find beforehand proves nothing by being absent afterwards.
  await run.atRisk.lookOnce(bystanders.filter(stays), async (entry) => {
    if (run.atRisk.urns.has(entry.state.urn)) return;
    const reading = await ask(run, () => readObject(run, entry.state));
    if (typeof reading === "object") await watchFound(run, [entry]);
  });
}

export async function watchFound(run: Run, survivors: readonly Entry[]): Promise<void> {
  if (run.options.dryRun) return;
  await run.writable;
  run.control.throwIfStopped();
  await Promise.all(survivors.map(({ state }) => run.atRisk.addAhead(state)));
}
