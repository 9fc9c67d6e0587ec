import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "@purlin/support";
import type { ReplaceReason, StepOp } from "../events.js";
import type { Entry } from "../planner/graph.js";
import type { Run } from "../run/run.js";
import { applyDelete } from "./apply.js";
import { perform } from "./perform.js";

export interface Deletion {
  readonly entry: Entry;
  /** Its replacement is still to be made. */
  readonly early: boolean;
  readonly reasons?: readonly ReplaceReason[];
}

export function protectedError(state: ResourceState, fate: string): UserError {
  const quoted = `'${state.urn.replaceAll("'", String.raw`'\''`)}'`;
  return new UserError(`The resource ${state.urn} is protected, so it cannot be ${fate}.`, {
    code: "engine/protected",
    fix: `Take \`protect\` off it in the program and run \`purlin up\`, or run: purlin state unprotect ${quoted}`,
  });
}

export function deletionOp({ entry: { state }, early }: Deletion): StepOp {
  if (state.pendingReplacement && !early) return "remove-pending-replace";
  const replaced = early ? !state.delete : state.delete;
  if (state.external) return replaced ? "discard-replaced" : "discard";
  return replaced ? "delete-replaced" : "delete";
}

/** `container` is what its `deletedWith` names, if that is being deleted too. */
export async function deleteResource(run: Run, deletion: Deletion, container: Entry | undefined): Promise<void> {
  const { entry, early, reasons } = deletion;
  const old = entry.state;
  const draft = { op: deletionOp(deletion), old, reasons, deleteBeforeReplace: early && !old.delete };
  if (draft.op === "remove-pending-replace") {
    await perform(run, draft, { work: () => run.ledger.remove(entry) });
  } else if (old.protect && !old.delete && !early) {
    await perform(run, draft, { work: () => Promise.reject(protectedError(old, "deleted")), isolated: true });
  } else {
    const leftAlone = old.external || old.retainOnDelete || old.viewOf || container;
    const work = async (): Promise<void> => {
      const manager = leftAlone || run.options.dryRun ? undefined : await run.providers.managerOf(old);
      // Starting the provider can take long, and a cancel may have come meanwhile.
      run.control.throwIfStopped();
      await applyDelete(run, manager, entry, early && !old.delete);
    };
    await perform(run, draft, { work, calls: "change" });
  }
}
