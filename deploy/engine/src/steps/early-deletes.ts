// The deletes that come before a replacement is made.
import { ownsObject, type Evidence, type Occasion, type Safeguards } from "../planner/gate.js";
import type { Entry } from "../planner/graph.js";
import { newlyInherited } from "../planner/inherited-safeguards.js";
import type { Intent } from "../plans/keeper.js";
import { Halt } from "../run/control.js";
import type { Run } from "../run/run.js";
import type { Cascade } from "./cascade.js";
import { DeleteQueue } from "./delete-in-order.js";
import { adoptDeleteHooks, deletionOp } from "./delete.js";
import { passGate, permitAll } from "./evidence.js";

/** A preview deletes the dependent of a Terraform resource in its own turn, and a saved plan has it so. */
function intentOf(entry: Entry, foreseen: Occasion | undefined): Intent {
  const old = entry.state;
  const early = foreseen !== "delete";
  return { ops: [deletionOp({ entry, early })], old, deleteFirst: early && foreseen !== "replace" && !old.delete };
}

/** A program that has thrown still waits for the steps that it began, so its failure has not stopped the run yet. */
function requireSoundRun(run: Run, leaving: ReadonlyMap<Entry, Evidence>, foreseenFailure: string | undefined): void {
  if (run.options.dryRun) return;
  if (run.reporter.errors.some(({ urn, code }) => !urn && !code)) {
    run.control.failed = true;
    run.control.stop();
    throw new Halt();
  }
  for (const [entry, evidence] of foreseenFailure === undefined ? [] : leaving) {
    passGate(run, entry, { ...evidence, foreseenFailure });
  }
}

/** Vets the dependents of `root` in the cascade, and then begins to delete it all. */
export async function startEarlyDeletes(run: Run, root: Entry | undefined, cascade: Cascade): Promise<void> {
  const { earlyDeletions, registrations } = run;
  // A dependent is declared only after the root has been replaced, too late for a safeguard that is new, or a mistake.
  const others = [...cascade.keys(), ...(root ? run.ledger.graph.dependentsOf(root) : [])];
  const affectsObjects = others.some((entry) => entry !== root && ownsObject(entry.state));
  const foreseen = affectsObjects ? await run.previews.foresee() : undefined;

  const occasions = new Map<Entry, Occasion | undefined>();
  for (const entry of foreseen ? cascade.keys() : []) occasions.set(entry, await run.previews.foreseenFor(entry));

  const declaredFor = (entry: Entry): Safeguards | undefined =>
    run.registrations.goalOf(entry)?.state ?? foreseen?.safeguards.get(entry.storedUrn);
  const leaving = new Map<Entry, Evidence>();
  for (const entry of cascade.keys()) {
    const { state } = entry;
    if (entry !== root && registrations.wasLeftOut(entry) && !state.pendingReplacement) {
      // The program has had its answer, so this run could not make it again.
      passGate(run, entry, { occasion: "make-way", excluded: true });
    }
    const isTaken = entry.gone || earlyDeletions.has(entry) || (entry !== root && registrations.isClaimed(entry));
    if (isTaken || state.pendingReplacement) continue;
    const declared = declaredFor(entry) ?? newlyInherited(run.ledger.graph, entry, declaredFor);
    const evidence: Evidence =
      entry === root
        ? { occasion: "delete-first" }
        : {
            occasion: "make-way",
            excluded: run.selection.excludedIn(run.ledger.graph).has(entry),
            ...(declared && { declared }),
          };
    if (entry !== root) passGate(run, entry, evidence);
    adoptDeleteHooks(run, entry, declared);
    run.hooks.requireDeleteHooks(entry.state);
    run.plan.admit(intentOf(entry, occasions.get(entry)));
    leaving.set(entry, evidence);
  }

  if (leaving.size > 0) requireSoundRun(run, leaving, foreseen?.failure);

  const deletions = [...leaving.keys()].map((entry) => ({ entry, early: true, reasons: cascade.get(entry) ?? [] }));
  const queue = new DeleteQueue(run, deletions);
  for (const { entry, reasons } of deletions)
    earlyDeletions.noteStarted(entry, { ...queue.progressOf(entry)!, reasons });
  const over = queue.start(permitAll(run, leaving));
  void run.control.steps.track(async () => {
    await over;
    earlyDeletions.noteOver(leaving.keys());
  });
}
