// Works out where a project's moves take the resources of one stack.
import type { Moves, RecordedMove } from "@purlin/engine";
import { joinUrn, splitUrn, type Urn } from "@purlin/protocol/urn";
import type { ResourceState, Snapshot } from "@purlin/state/snapshot";
import { rewriteSnapshot } from "../stacks/edits/rename.js";
import { moveId } from "./file.js";

export interface StackPlace {
  readonly project: string;
  readonly stack: string;
}

/** A recorded move, in the URNs of one stack. */
export interface Hop {
  readonly move: RecordedMove;
  readonly id: string;
  readonly from: Urn;
  readonly to: Urn;
}

/** A move that was made on a state. Its resources have the URNs that they have there. */
export interface Passage {
  readonly hop: Hop;
  readonly traveller: ResourceState;
  /** The one that had to make room, and is deleted. */
  readonly occupant: ResourceState | undefined;
}

export interface Route {
  readonly moves: Moves;
  /** Made in the state before the run, since the old URN is needed for another resource. */
  readonly renames: ReadonlyMap<Urn, Urn>;
  /** The URNs in the state of all the resources that move. */
  readonly moving: ReadonlySet<Urn>;
  /** After `renames`: resources that the program dropped before it gave their URN to another. */
  readonly displaced: ReadonlySet<Urn>;
  /** Moves whose two ends are both in the state, and of which it cannot be told whether they have happened. */
  readonly clashes: readonly Hop[];
  readonly passages: readonly Passage[];
}

export function addressOf(urn: Urn): string {
  const { qualifiedType, name } = splitUrn(urn);
  return `${qualifiedType}::${name}`;
}

export function urnAt(address: string, { project, stack }: StackPlace): Urn {
  return `urn:pulumi:${stack}::${project}::${address}` as Urn;
}

/** With this stack's name wherever the resource's name has that of `other` as a word. */
function inOwnStack(urn: Urn, other: string | undefined): Urn {
  const parts = splitUrn(urn);
  if (!other || other === parts.stack) return urn;
  const word = new RegExp(`(?<![A-Za-z0-9])${other.replace(/\W/g, "\\$&")}(?![a-z0-9])`, "g");
  return joinUrn({ ...parts, name: parts.name.replace(word, () => parts.stack) });
}

/** Nothing tells whether a program built `dev-logs` from the stack's name, so both readings are followed. */
function hopsOf(move: RecordedMove, place: StackPlace, declared: ReadonlySet<Urn> | undefined): Hop[] {
  const literal = { move, id: moveId(move), from: urnAt(move.from, place), to: urnAt(move.to, place) };
  const own = { ...literal, from: inOwnStack(literal.from, move.stack), to: inOwnStack(literal.to, move.stack) };
  if (own.from !== literal.from) return [own, literal];
  return declared?.has(literal.to) ? [literal] : [own];
}

function predates({ created }: ResourceState, { at }: RecordedMove): boolean {
  return at !== undefined && (created === undefined || Date.parse(created) < Date.parse(at));
}

/** Replays the moves on a state. Gives the resource that each URN belongs to afterwards. */
function replay(
  resources: readonly ResourceState[],
  hops: readonly Hop[],
  declared: ReadonlySet<Urn> | undefined,
): { holders: Map<Urn, ResourceState>; clashes: Hop[]; passages: Passage[] } {
  const holders = new Map(resources.map((resource) => [resource.urn, resource]));
  const clashes = new Set<Hop>();
  const passages: Passage[] = [];
  const take = (hop: Hop): void => {
    const [traveller, occupant] = [holders.get(hop.from), holders.get(hop.to)];
    if (!traveller || [traveller, occupant].some((resource) => resource?.pastMoves?.includes(hop.id))) return;
    if (occupant?.urn === hop.to && !(predates(occupant, hop.move) && predates(traveller, hop.move))) {
      clashes.add(hop);
      return;
    }
    clashes.delete(hop);
    passages.push({ hop, traveller, occupant });
    holders.delete(hop.from);
    holders.set(hop.to, traveller);
  };
  for (const hop of hops) take(hop);

  // Moves that were written by hand have no time, and a chain of them may be listed in any order.
  const isStranded = ({ from }: Hop): boolean =>
    holders.has(from) && holders.get(from)!.urn !== from && !declared?.has(from);
  const wasBlocked = (hop: Hop): boolean => clashes.has(hop) && declared?.has(hop.to) === true;
  const isDue = (hop: Hop): boolean => !holders.has(hop.to) && (isStranded(hop) || wasBlocked(hop));
  const undated = new Set(declared ? hops.filter(({ move }) => move.at === undefined) : []);
  for (let hop; (hop = [...undated].find(isDue)); undated.delete(hop)) take(hop);
  return { holders, clashes: [...clashes], passages };
}

function mentionsIn(hops: readonly Hop[]): Map<Urn, string[]> {
  const mentions = new Map<Urn, string[]>();
  for (const { id, from, to } of hops) {
    for (const urn of [from, to]) mentions.set(urn, [...new Set([...(mentions.get(urn) ?? []), id])]);
  }
  return mentions;
}

function freeUrnNear(urn: Urn, taken: (urn: Urn) => boolean): Urn {
  const next = `${urn}-displaced` as Urn;
  return taken(next) ? freeUrnNear(next, taken) : next;
}

/**
 * `moves` are oldest first, and `declared` is what the program registers. Without that, every move is a rename in the
 * state, on which the program can run whichever names it uses.
 */
export function findRoute(
  snapshot: Snapshot,
  moves: readonly RecordedMove[],
  place: StackPlace,
  declared?: ReadonlySet<Urn>,
): Route {
  const live = snapshot.resources.filter((resource) => !resource.delete);
  const hops = moves.flatMap((move) => hopsOf(move, place, declared));
  const { holders, clashes, passages } = replay(live, hops, declared);
  const ends = new Map([...holders].map(([urn, resource]) => [resource.urn, urn]));
  const isTaken = (urn: Urn): boolean => holders.has(urn) || live.some((resource) => resource.urn === urn);

  const [renames, destinations] = [new Map<Urn, Urn>(), new Map<Urn, Urn>()];
  const [moving, displaced] = [new Set<Urn>(), new Set<Urn>()];
  for (const { urn } of live) {
    const end = ends.get(urn);
    if (end === urn) continue;
    const isWanted = holders.has(urn);
    if (end === undefined) {
      if (isWanted) renames.set(urn, freeUrnNear(urn, isTaken));
      displaced.add(renames.get(urn) ?? urn);
      continue;
    }
    // In this stack the program may still have the resource where it was, as behind a condition.
    if (!isWanted && declared?.has(urn) && !declared.has(end)) continue;
    moving.add(urn);
    (isWanted || !declared || declared.has(urn) ? renames : destinations).set(urn, end);
  }
  const formerUrns = new Map([...destinations].map(([from, to]) => [to, from]));
  const mentions = mentionsIn(hops);
  return { moves: { formerUrns, destinations, mentions }, renames, moving, displaced, clashes, passages };
}

export function withRenames(snapshot: Snapshot, { renames, moves }: Route): Snapshot {
  if (renames.size === 0) return snapshot;
  const arrivals = new Set(renames.values());
  const renamed = rewriteSnapshot(snapshot, (urn) => renames.get(urn) ?? urn);
  const marked = (resource: ResourceState): ResourceState =>
    arrivals.has(resource.urn) ? { ...resource, pastMoves: moves.mentions.get(resource.urn) } : resource;
  return { ...renamed, resources: renamed.resources.map(marked) };
}
