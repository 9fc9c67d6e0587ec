// A slip in a move that was written by hand would let the resource that it was to keep be deleted.
import type { RecordedMove } from "@purlin/engine";
import { splitUrn, type Urn } from "@purlin/protocol/urn";
import type { ResourceState, Snapshot } from "@purlin/state/snapshot";
import { closest } from "@purlin/support";
import { mistypedMove } from "./refusals.js";
import { urnAt, type StackPlace } from "./route.js";
import type { Sight } from "./sight.js";

interface Ends {
  readonly from: Urn;
  readonly to: Urn;
}

/** One that another move carries on is left out, since no stack need have its `to`. */
function handWritten(moves: readonly RecordedMove[], place: StackPlace): Ends[] {
  const origins = new Set(moves.map(({ from }) => from));
  const last = moves.filter(({ at, to }) => at === undefined && !origins.has(to));
  return last.map(({ from, to }) => ({ from: urnAt(from, place), to: urnAt(to, place) }));
}

/** The same name with another type or parent, or a name that is nearly the same. */
function nearMiss(written: Urn, resources: readonly ResourceState[]): Urn | undefined {
  const wanted = splitUrn(written);
  const isNear = ({ urn }: ResourceState): boolean => {
    const { name, qualifiedType } = splitUrn(urn);
    if (qualifiedType !== wanted.qualifiedType) return name === wanted.name;
    return name !== wanted.name && closest(wanted.name, [name]) !== undefined;
  };
  return resources.find(isNear)?.urn;
}

/** Whether it takes a preview to tell. A slip in `to` needs no test here, since that move has something to move. */
export function mayHaveTypo({ resources }: Snapshot, moves: readonly RecordedMove[], place: StackPlace): boolean {
  const isInState = (end: Urn): boolean => resources.some(({ urn }) => urn === end);
  return handWritten(moves, place).some(({ from, to }) => {
    return !isInState(from) && !isInState(to) && nearMiss(from, resources) !== undefined;
  });
}

export function requireNoTypo({ created, dropped }: Sight, moves: readonly RecordedMove[], place: StackPlace): void {
  const listed = new Set(moves.flatMap(({ from, to }) => [urnAt(from, place), urnAt(to, place)]));
  const unlistedLike = (model: ResourceState, resources: readonly ResourceState[]): ResourceState[] =>
    resources.filter(({ type, urn }) => type === model.type && !listed.has(urn));
  for (const { from, to } of handWritten(moves, place)) {
    const arrival = created.find(({ urn }) => urn === to);
    const leaver = dropped.find(({ urn }) => urn === from);
    const meantFrom = arrival && nearMiss(from, unlistedLike(arrival, dropped));
    if (meantFrom) throw mistypedMove(from, meantFrom, "stack");
    const meantTo = leaver && nearMiss(to, unlistedLike(leaver, created));
    if (meantTo) throw mistypedMove(to, meantTo, "program");
  }
}
