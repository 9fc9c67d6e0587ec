// The seed of the names that providers make up in a run.
import { createHash, randomBytes } from "node:crypto";
import type { StackState } from "@purlin/state";
import { isProvider } from "@purlin/state/snapshot";

/**
 * Runs from one saved state get one seed, so an update makes the names that an earlier preview showed. Every save
 * changes it, so no later object gets a name that was used. The providers' random IDs keep stacks apart: a state
 * with none could be the same in two stacks that share an account, and gets a random seed.
 */
export function nameSeedOf(state: StackState): string {
  const { resources } = state.sealed();
  if (!state.updatedAt || !resources.some(isProvider)) return randomBytes(32).toString("hex");
  const ids = resources.map(({ id }) => id);
  return createHash("sha256")
    .update(JSON.stringify([state.updatedAt, ids]))
    .digest("hex");
}
