// A Terraform resource's replacement spares the dependents whose inputs stay the same. One that lives inside the old
// object, as a secret does in a mount, goes with it all the same, and no plan says so.
import { packageOfType } from "@purlin/protocol/urn";
import { holdsAddress } from "../planner/addresses.js";
import { objectionForOccupant, ownsObject } from "../planner/gate.js";
import type { Entry } from "../planner/graph.js";
import { hasNoObject } from "../planner/same-object.js";
import { refuse, type Run } from "../run/run.js";
import { inputsFrom, isTerraformResource, type Cascade } from "./cascade.js";

/** The spared dependents that find one of the cascade's objects by its address, in the same package. */
export function findOccupants(run: Run, cascade: Cascade): Entry[] {
  const containers = [...cascade.keys()].filter((entry) => {
    const isKept = entry.state.retainOnDelete || run.registrations.goalOf(entry)?.state.retainOnDelete;
    return isTerraformResource(run, entry) && !hasNoObject(entry.state) && !isKept;
  });
  const isSpared = (entry: Entry): boolean =>
    !entry.gone && !entry.state.delete && !cascade.has(entry) && !run.registrations.isClaimed(entry);
  const occupants = containers.flatMap((container) =>
    run.ledger.graph.dependentsOf(container).filter((entry) => isSpared(entry) && mayLiveIn(entry, container)),
  );
  return [...new Set(occupants)];
}

function mayLiveIn({ base }: Entry, container: Entry): boolean {
  if (!ownsObject(base) || packageOfType(base.type) !== packageOfType(container.base.type)) return false;
  return inputsFrom(base, container).some((key) => holdsAddress(base.inputs[key]!, container.state.outputs));
}

export async function vetOccupants(run: Run, occupants: readonly Entry[]): Promise<void> {
  for (const entry of occupants) {
    const declared = (await run.previews.foresee())?.safeguards.get(entry.storedUrn);
    const isSelected = run.selection.covers(run.ledger.graph, entry);
    const objection = objectionForOccupant(entry.state, { declared, isSelected });
    if (objection) refuse(run, objection, entry.state.urn);
  }
}
