import type { ReplaceReason, StepOp } from "../events.js";
import { ownsObject, type Safeguards, type Verdict } from "../planner/gate.js";
import type { Entry } from "../planner/graph.js";
import type { Run } from "../run/run.js";
import { applyDelete } from "./apply.js";
import { passGate } from "./evidence.js";
import { executeStep, type StepDraft } from "./execute.js";
import { isUncertainDelete } from "./uncertain-deletes.js";

export interface Deletion {
  readonly entry: Entry;
  /** Its replacement is still to be made. */
  readonly early: boolean;
  readonly reasons?: readonly ReplaceReason[];
}

export function deletionOp({ entry: { state }, early }: Deletion): StepOp {
  if (state.pendingReplacement && !early) return "remove-pending-replace";
  const replaced = early ? !state.delete : state.delete;
  if (state.external) return replaced ? "discard-replaced" : "discard";
  return replaced ? "delete-replaced" : "delete";
}

function draftOf(run: Run, deletion: Deletion): StepDraft {
  const { entry, early, reasons } = deletion;
  const op = deletionOp(deletion);
  const uncertain = isUncertainDelete(run, op) || undefined;
  return { op, old: entry.state, reasons, deleteBeforeReplace: early && !entry.state.delete, uncertain };
}

/** A delete hook that arrives with a replacement, such as a backup, is meant for the object that is about to go. */
export function adoptDeleteHooks(run: Run, entry: Entry, declared: Safeguards | undefined): void {
  for (const point of ["BeforeDelete", "AfterDelete"] as const) {
    const { resourceHooks } = entry.state;
    const saved = resourceHooks?.[point] ?? [];
    const added = declared?.resourceHooks?.[point]?.filter((name) => !saved.includes(name)) ?? [];
    if (added.length === 0) continue;
    run.ledger.amend(entry, { ...entry.state, resourceHooks: { ...resourceHooks, [point]: [...saved, ...added] } });
  }
}

/** Does what the gate has said. Only the verdict `delete` reaches the provider. `contents` go with it. */
export async function deleteResource(
  run: Run,
  deletion: Deletion,
  verdict: Verdict,
  contents: readonly Deletion[] = [],
): Promise<void> {
  const { entry, early } = deletion;
  const draft = draftOf(run, deletion);
  if (verdict.action === "refuse") {
    await executeStep(run, draft, { work: () => Promise.reject(verdict.error), isolated: true });
  } else if (draft.op === "remove-pending-replace") {
    // What was deleted early because the program dropped it counts as a delete, as it did in the preview.
    const madeWay = run.earlyDeletions.has(entry) && ownsObject(entry.state);
    const op = madeWay && (await run.previews.foreseenFor(entry)) === "delete" ? "delete" : draft.op;
    await executeStep(run, { ...draft, op }, { work: () => run.ledger.remove(entry) });
  } else {
    const old = verdict.action === "retain" ? { ...entry.state, retainOnDelete: true } : entry.state;
    const work = async (): Promise<void> => {
      const callsProvider = verdict.action === "delete" && !run.options.dryRun;
      const manager = callsProvider ? await run.providers.managerOf(old) : undefined;
      // Starting the provider can take long, and a cancel may have come meanwhile.
      run.control.throwIfStopped();
      // A host can raise its doubt while the deletes are under way.
      if (callsProvider && run.program.doubt) passGate(run, entry, { occasion: early ? "make-way" : "delete" });
      // An entry that waits for its replacement must show that its object is still there.
      if (early && old !== entry.state) await run.ledger.edit(entry, old);
      // Saved ahead of the container's own end, so that no crash leaves them listed without it.
      const recordContents = (): Promise<unknown> => Promise.all(contents.map((inner) => recordGone(run, inner)));
      await applyDelete(run, manager, entry, early && !old.delete, recordContents);
    };
    await executeStep(run, { ...draft, old }, { work, calls: "change" });
  }
}

async function recordGone({ ledger }: Run, { entry, early }: Deletion): Promise<void> {
  if (entry.gone) return;
  if (early && !entry.state.delete) await ledger.edit(entry, { ...entry.state, pendingReplacement: true });
  else await ledger.remove(entry);
}

/** For a resource whose container has been deleted. That is a fact, so it is saved even when the run has stopped. */
export async function followContainer(run: Run, deletion: Deletion): Promise<void> {
  const old = deletion.entry.state;
  const work = async (): Promise<void> => {
    await recordGone(run, deletion);
    await run.hooks.after("AfterDelete", { old });
  };
  await executeStep(run, draftOf(run, deletion), { work, evenIfStopped: true });
}
