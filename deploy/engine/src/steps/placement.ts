import type { ResourceState } from "@purlin/state/snapshot";
import { referenceTo, type Entry } from "../planner/graph.js";
import { objectIdOf } from "../providers/terraform/ids.js";
import type { Placement } from "../run/ledger.js";
import type { Run } from "../run/run.js";

/** What becomes of `old` when another object takes its URN: it waits for deletion, unless there is nothing to delete. */
export function placementOver(run: Run, old: Entry | undefined, next: ResourceState): Placement {
  if (!old) return {};
  const isSameObject = next.id !== undefined && objectIdOf(next) === objectIdOf(old.state) && !old.state.external;
  return isSameObject ? { supersedes: old } : placementOfReplacement(run, old);
}

/** An equal ID does not show that a create returned the old object. The gate decides that, before the delete. */
export function placementOfReplacement(run: Run, old: Entry | undefined): Placement {
  if (!old) return {};
  return old.state.pendingReplacement && !isProviderInUse(run, old) ? { supersedes: old } : { condemns: old };
}

/** A deleted provider stays listed for as long as any resource names it. */
function isProviderInUse(run: Run, entry: Entry): boolean {
  const reference = referenceTo(entry.base);
  const usesIt = ({ gone, base, state }: Entry): boolean =>
    !gone && base.provider === reference && !state.pendingReplacement;
  return run.ledger.graph.provider(reference) === entry && run.ledger.graph.dependentsOf(entry).some(usesIt);
}
