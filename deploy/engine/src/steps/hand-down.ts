import { newlyInherited } from "../planner/inherited-safeguards.js";
import type { Safeguards } from "../planner/gate.js";
import type { Entry } from "../planner/graph.js";
import type { Run } from "../run/run.js";

/** Runs however an update ended. To the next one an ancestor's safeguard is not new, so what is left must have it. */
export async function handDownSafeguards({ ledger, registrations }: Run): Promise<void> {
  const saved = (ancestor: Entry): Safeguards | undefined => {
    const heir = registrations.heirOf(ancestor);
    return heir && registrations.resultOf(heir)?.entry?.state;
  };
  for (const entry of ledger.graph.entries) {
    if (entry.gone || entry.state.delete || registrations.heirOf(entry)) continue;
    const safeguards = newlyInherited(ledger.graph, entry, saved);
    if (safeguards) await ledger.edit(entry, { ...entry.state, ...safeguards });
  }
}
