import type { AutonamingInit, CheckFailure } from "@purlin/protocol/messages";
import { valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { diffInputs, NO_DIFF, type Diff } from "../planner/diff.js";

export interface Naming {
  readonly seed: Uint8Array;
  readonly autonaming?: AutonamingInit;
  /** The rule was written for this provider, or is enforced: the user must hear if it has no effect. */
  readonly insist?: boolean;
}

export interface Checked {
  readonly inputs: PropertyMap;
  readonly failures: readonly CheckFailure[];
}

/** The result of a create or update. */
export interface Applied {
  readonly id?: string;
  /** From an update that has changed the ID. */
  readonly newId?: string;
  readonly outputs: PropertyMap;
  /** The object exists, but did not become ready. */
  readonly initErrors?: readonly string[];
  readonly refreshBeforeUpdate?: boolean;
}

/** Whoever carries out a resource's steps: its provider, the registry for a provider, and nobody for a component. */
export interface Manager {
  /** Its calls change something outside, so they are journalled and limited by `--parallel`. */
  readonly changesTheWorld: boolean;
  check(next: ResourceState, olds: PropertyMap, naming: Naming, oldOutputs?: PropertyMap): Promise<Checked>;
  diff(old: ResourceState, next: ResourceState): Promise<Diff>;
  create(next: ResourceState): Promise<Applied>;
  update(old: ResourceState, next: ResourceState): Promise<Applied>;
  delete(old: ResourceState): Promise<void>;
  /** The resource stays as it is. */
  keep?(old: ResourceState, next: ResourceState): Promise<void>;
}

export const COMPONENTS: Manager = {
  changesTheWorld: false,
  check: async ({ inputs }) => ({ inputs, failures: [] }),
  diff: async (old, next) =>
    valuesEqual(old.inputs, next.inputs) ? NO_DIFF : { ...diffInputs(old.inputs, next.inputs), changed: true },
  create: async () => ({ outputs: {} }),
  update: async () => ({ outputs: {} }),
  delete: async () => {},
};
