// The deletes that a planned change needs before it can be applied.
import type { Entry } from "../planner/graph.js";
import type { Run } from "../run/run.js";
import { findAbandoned } from "./abandoned.js";
import { findCascade, findStranded, type Cascade } from "./cascade.js";
import { startEarlyDeletes } from "./early-deletes.js";
import { StepFailed } from "./execute.js";
import { deletesFirst, type Change } from "./plan-change.js";

/** Must be called in the resource's turn, so that its dependents are planned knowing whether they have to go. */
export async function makeWayFor(run: Run, change: Change): Promise<void> {
  if (change.op === "replace" && deletesFirst(change)) {
    const cascade = await findCascade(run, change.old, change.reasons);
    await deleteAndWait(run, change.old, await findAbandoned(run, change.old));
    await startEarlyDeletes(run, change.old, cascade);
  } else if (change.op === "update") {
    await deleteAndWait(run, change.old, await findAbandoned(run, change.old, change.next));
    await deleteAndWait(run, change.old, await findStranded(run, change.old, change.next));
  }
}

/** For what the change of `old` would put out of reach. */
async function deleteAndWait(run: Run, old: Entry, stranded: Cascade): Promise<void> {
  if (stranded.size === 0) return;
  await startEarlyDeletes(run, old, stranded);
  const deletions = [...stranded.keys()].flatMap((entry) => run.earlyDeletions.of(entry)?.done ?? []);
  if ((await Promise.all(deletions)).includes(false)) throw new StepFailed();
}
