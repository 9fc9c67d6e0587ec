import type { URN } from "./options.js";

export interface StateMigrationArgs {
  /** The resource's URN today. In `oldState` it may still have the URN of one of its aliases. */
  urn: URN;
  /** The saved resource, and then all below it, as `stack export --show-secrets` has them. */
  oldState: Record<string, any>[];
}

export interface StateMigrationResult {
  /** What takes the place of `oldState`, whole. */
  newState: Record<string, any>[];
  /** For each URN that `newState` no longer has, the URN that carries it on. */
  successors?: Record<URN, URN>;
}

/** Rewrites saved state and nothing else. It runs in every update, so it returns `undefined` when its work is done. */
export type StateMigration = (
  args: StateMigrationArgs,
) => StateMigrationResult | undefined | Promise<StateMigrationResult | undefined>;
