import { isProvider } from "@purlin/state/snapshot";
import { UserError } from "@purlin/support";
import { chooseDeletions, containerOf, deletionWaves } from "../planner/deletions.js";
import { closure, type Entry } from "../planner/graph.js";
import { Halt } from "../run/control.js";
import { refuse, type Run } from "../run/run.js";
import { deleteResource, deletionOp, type Deletion } from "../steps/delete.js";
import { succeeds } from "../steps/perform.js";

/** Deletes what was replaced and what the program no longer has. Nothing is deleted until all of it has been vetted. */
export async function prune(run: Run): Promise<void> {
  const { graph } = run.ledger;
  run.control.throwIfStopped();
  const { doomed, unnamed, spared } = chooseDeletions(graph, run.scope, run.registrations);
  refuseUnnamed(run, unnamed);
  for (const { state } of run.options.kind === "update" ? spared : []) {
    if (!state.custom || isProvider(state) || run.control.failed) continue;
    run.reporter.warn(
      "engine/still-needed",
      "It is not deleted, because a resource that is left out still needs it.",
      state.urn,
    );
  }
  for (const entry of doomed) vet(run, entry);

  const condemned = new Set(doomed);
  const heldBack = new Set<Entry>();
  const remove = async (entry: Entry): Promise<void> => {
    const container = containerOf(graph, entry, condemned);
    // It would be forgotten while it still exists.
    const containerStays = container && (heldBack.has(container) || isProtected(container));
    if (!containerStays && (await succeeds(run, deleteResource(run, finalDeletion(run, entry), container)))) return;
    closure([entry], (stuck) => graph.dependenciesOf(stuck), heldBack);
  };
  for (const wave of deletionWaves(graph, doomed)) {
    // The step of a protected resource only fails, and the run must not pass for a success without it.
    await Promise.all(wave.filter((entry) => !heldBack.has(entry) || isProtected(entry)).map(remove));
    run.control.throwIfStopped();
  }
}

function isProtected({ state }: Entry): boolean {
  return Boolean(state.protect && !state.delete && !state.pendingReplacement);
}

function finalDeletion({ registrations }: Run, entry: Entry): Deletion {
  const heir = registrations.heirOf(entry);
  return { entry, early: false, reasons: heir && registrations.settled.get(heir)?.step?.reasons };
}

function vet(run: Run, entry: Entry): void {
  const op = deletionOp({ entry, early: false });
  if (op === "remove-pending-replace") return;
  try {
    run.plan.admit({ ops: [op], old: entry.state });
    run.hooks.requireDeleteHooks(entry.state);
  } catch (error) {
    run.reporter.abort(error, entry.state.urn);
    throw new Halt();
  }
}

function refuseUnnamed(run: Run, unnamed: readonly Entry[]): void {
  if (unnamed.length === 0) return;
  const list = unnamed.map(({ state }) => `  ${state.urn}`).join("\n");
  const error = new UserError(
    `These resources depend on a target and would be deleted, but are not targets:\n${list}`,
    {
      code: "engine/untargeted-delete",
      fix: "Add each with --target, or pass --target-dependents.",
    },
  );
  refuse(run, error);
}
