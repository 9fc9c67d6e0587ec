// The deletes that a planned change needs before it can be applied.
import type { Entry } from "../planner/graph.js";
import type { Run } from "../run/run.js";
import { findAbandoned } from "./abandoned.js";
import { findCascade, findStranded, type Cascade } from "./cascade.js";
import { startEarlyDeletes } from "./early-deletes.js";
import { StepFailed } from "./execute.js";
import { findLeftoversInTheWay } from "./leftovers.js";
import { findOccupants, vetOccupants } from "./occupants.js";
import { deletesFirst, type Change } from "./plan-change.js";
import { findPredecessors } from "./predecessors.js";
import { watchFound } from "./watch.js";

/** Must be called in the resource's turn, so that its dependents are planned knowing whether they have to go. */
export async function makeWayFor(run: Run, change: Change): Promise<void> {
  if (change.op === "create" || change.op === "replace") {
    await deleteAndWait(run, undefined, findLeftoversInTheWay(run, change.next));
  }
  if (change.op === "create") await deleteAndWait(run, undefined, await findPredecessors(run, change.next));
  if (change.op === "replace" && deletesFirst(change)) {
    const cascade = await findCascade(run, change.old, change.reasons);
    for (const leftover of change.undecided ?? []) cascade.set(leftover, change.reasons);
    const occupants = findOccupants(run, cascade);
    await vetOccupants(run, occupants);
    await deleteAndWait(run, change.old, await findAbandoned(run, change.old));
    if (occupants.length > 0) await watchFound(run, occupants);
    await startEarlyDeletes(run, change.old, cascade);
  } else if (change.op === "update") {
    await deleteAndWait(run, change.old, await findAbandoned(run, change.old, change.next));
    await deleteAndWait(run, change.old, await findStranded(run, change.old, change.next));
  }
}

/** For what is in the way of a change, or what the change of `old` would put out of reach. */
async function deleteAndWait(run: Run, old: Entry | undefined, stranded: Cascade): Promise<void> {
  if (stranded.size === 0) return;
  await startEarlyDeletes(run, old, stranded);
  const deletions = [...stranded.keys()].flatMap((entry) => run.earlyDeletions.of(entry)?.done ?? []);
  if ((await Promise.all(deletions)).includes(false)) throw new StepFailed();
}
