import type { Alias } from "@purlin/protocol/messages";
import type { ResourceState } from "@purlin/state/snapshot";

/** A resource as the program wants it. */
export interface Goal {
  /** With unchecked inputs and no outputs. Only a resource that is read has an ID. */
  readonly state: ResourceState;
  readonly aliases?: readonly Alias[];
  /** Overrules the provider, either way. */
  readonly deleteBeforeReplace?: boolean;
}
