// The file of moves was written in another stack, which may have other resources, or on another branch.
import { splitUrn, type Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import { haveEqualInputs } from "./inputs.js";
import { Matcher } from "./match.js";
import { clashingMove, swappingMoves, unfittingMove, unlistedMoves } from "./refusals.js";
import { addressOf, type Hop, type Passage, type Route } from "./route.js";
import type { Sight } from "./sight.js";

/** What the program declares where a passage ends and where its traveller was. */
interface Goals {
  readonly atEnd: ResourceState | undefined;
  readonly atStart: ResourceState | undefined;
}

function fits(old: ResourceState, goal: ResourceState | undefined): boolean {
  return goal !== undefined && haveEqualInputs(old, goal);
}

/** An eviction is right in a stack that lags behind, whose program dropped the occupant before the move was made. */
function isDoubtfulEviction({ hop, traveller }: Passage, occupant: ResourceState, goals: Goals, sight: Sight): boolean {
  if (hop.move.at === undefined || goals.atStart) return true;
  if (fits(occupant, goals.atEnd) && !fits(traveller, goals.atEnd)) return true;
  return sight.created.some((next) => fits(occupant, next));
}

function requireNoClash(clashes: readonly Hop[], declared: ReadonlySet<Urn>): void {
  for (const clash of clashes.filter(({ to }) => declared.has(to))) {
    if (!declared.has(clash.from)) throw clashingMove(clash);
    const isInCycle = clashes.some(({ from }) => from === clash.to) && clashes.some(({ to }) => to === clash.from);
    if (isInCycle) throw swappingMoves(clash);
  }
}

/** Refuses a move that would cost an object which the program still seems to have. */
export function requireNoConflict({ clashes, passages, moving, renames, moves }: Route, sight: Sight): void {
  requireNoClash(clashes, sight.declared);
  const created = new Map(sight.created.map((next) => [next.urn, next]));
  const arrivals = new Map([...sight.kept.values()].map((step) => [step.urn, step.new]));
  const isDeleted = ({ urn, custom }: ResourceState): boolean => custom && !sight.kept.has(renames.get(urn) ?? urn);
  for (const passage of passages.filter(({ traveller }) => traveller.custom && moving.has(traveller.urn))) {
    const { hop, traveller, occupant } = passage;
    const end = renames.get(traveller.urn) ?? moves.destinations.get(traveller.urn)!;
    const goals = { atEnd: arrivals.get(end), atStart: created.get(traveller.urn) };
    if (occupant && isDeleted(occupant) && isDoubtfulEviction(passage, occupant, goals, sight)) {
      throw unfittingMove(hop, `It would delete ${addressOf(occupant.urn)} to make room.`);
    }
    if (fits(traveller, goals.atStart) && goals.atEnd && !fits(traveller, goals.atEnd)) {
      throw unfittingMove(hop, `It would change ${addressOf(traveller.urn)}, which the program still has as it is.`);
    }
  }
}

export function requireNothingMissed(route: Route, sight: Sight): void {
  const movingTypes = new Set([...route.moving].map((urn) => splitUrn(urn).qualifiedType));
  const missed = new Matcher(sight).equalPairs().filter(({ old }) => movingTypes.has(splitUrn(old.urn).qualifiedType));
  if (missed.length > 0) throw unlistedMoves(missed);
}
