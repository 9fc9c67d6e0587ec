import type { Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";

/** Aliases that come from outside the program. */
export interface Moves {
  /** By the URN that the program now gives a resource, the one that it has in the state. */
  readonly formerUrns: ReadonlyMap<Urn, Urn>;
  /** The reverse. No other resource may take such an entry for being named after its parent. */
  readonly destinations: ReadonlyMap<Urn, Urn>;
  /** The IDs of the recorded moves that mention a URN. They are not about a resource that takes the URN from now on. */
  readonly mentions: ReadonlyMap<Urn, readonly string[]>;
}

export function withPastMoves(state: ResourceState, old: ResourceState | undefined, moves?: Moves): ResourceState {
  const pastMoves = old?.urn === state.urn ? old.pastMoves : moves?.mentions.get(state.urn);
  return pastMoves ? { ...state, pastMoves } : state;
}
