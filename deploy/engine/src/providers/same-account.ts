// Once an update has saved new credentials, nothing is left to compare them with. Were they another account's, the
// next refresh would forget every resource, and a destroy would succeed and leave them all standing.
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { ownsObject } from "../planner/gate.js";
import { append } from "../planner/graph.js";
import type { Provider } from "./provider.js";
import { unprovenAbsence } from "./two-credentials.js";

const READS_PER_TYPE = 5;

/** Throws if `renewed` finds none of some type of `resources`, unless the saved credentials show that to be right. */
export async function requireSameAccount(
  renewed: Provider,
  startSaved: () => Promise<Provider>,
  resources: readonly ResourceState[],
): Promise<void> {
  const byType = new Map<string, ResourceState[]>();
  for (const state of resources) {
    if (ownsObject(state) && !state.delete && !state.pendingReplacement) append(byType, state.type, state);
  }
  const samples = [...byType.values()].map((states) => states.slice(0, READS_PER_TYPE));
  const absences = await Promise.all(samples.map((sample) => areAllAbsent(renewed, sample)));
  const missing = samples.filter((_, index) => absences[index]).flat();
  if (missing.length === 0) return;

  const saved = await startSaved();
  for (const state of missing) {
    const found = await saved.read(state, state).catch((cause: unknown) => {
      // With nothing else to go by, the objects of other types speak for the new credentials.
      if (absences.every(Boolean)) throw unprovenAbsence(state, cause);
    });
    if (found?.id) throw otherAccount(state);
  }
}

async function areAllAbsent(provider: Provider, sample: readonly ResourceState[]): Promise<boolean> {
  for (const state of sample) {
    const isAbsent = await provider.read(state, state).then(
      (found) => !found?.id,
      () => false,
    );
    if (!isAbsent) return false;
  }
  return true;
}

function otherAccount({ urn }: ResourceState): UserError {
  return new UserError(`The new credentials do not find ${urn}, and the saved ones do. They are another account's.`, {
    code: "provider/other-account",
    fix: "Set credentials of the account that has it. To move the stack, run `purlin destroy` first.",
  });
}
