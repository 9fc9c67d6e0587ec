// Decides, before an update, which resources of the state are which resources of the program.
import type { RecordedMove } from "@purlin/engine";
import type { Urn } from "@purlin/protocol/urn";
import type { Snapshot } from "@purlin/state/snapshot";
import { requireNoConflict, requireNothingMissed } from "./conflicts.js";
import { mergeMoves, nextMoveTime } from "./file.js";
import type { Pair } from "./pairs.js";
import { ambiguousMoves, previewFailed } from "./refusals.js";
import { addressOf, findRoute, type Route, type StackPlace } from "./route.js";
import { MoveSearch, type ChooseMove } from "./search.js";
import { lookAhead, type Preview, type Sight } from "./sight.js";
import { mayHaveTypo, requireNoTypo } from "./typos.js";

export interface MoveRequest {
  readonly place: StackPlace;
  /** Needs no key. */
  readonly sealed: Snapshot;
  readonly decrypt: () => Promise<Snapshot>;
  /** Oldest first. */
  readonly recorded: readonly RecordedMove[];
  readonly preview: Preview;
  /** True looks for more moves. False says that there are no more, where that would be doubted. */
  readonly accept: boolean | undefined;
  readonly choose?: ChooseMove;
  /** A preview follows, which will tell of a failure itself. */
  readonly dryRun: boolean;
}

export interface SettledMoves {
  readonly route: Route;
  /** Those that are not in the project's file yet. */
  readonly accepted: readonly RecordedMove[];
}

async function acceptMoves(
  request: MoveRequest,
  snapshot: Snapshot,
  start: Route,
  first: Sight,
): Promise<SettledMoves> {
  const { place, recorded, preview, choose } = request;
  const at = nextMoveTime(recorded);
  // A resource that earlier moves have taken elsewhere goes on from there, as it will in every other stack.
  const record = (from: Urn, to: Urn): RecordedMove => {
    return { at, stack: place.stack, from: addressOf(start.moves.destinations.get(from) ?? from), to: addressOf(to) };
  };
  const recordAll = (pairs: readonly Pair[]): RecordedMove[] => pairs.map(({ old, next }) => record(old.urn, next.urn));
  const routeWith = (moves: readonly RecordedMove[]): Route =>
    findRoute(snapshot, mergeMoves(recorded, moves), place, first.declared);
  const search = new MoveSearch(first, (pairs) => lookAhead(preview, snapshot, routeWith(recordAll(pairs))), choose);
  const { pairs, doubts, sight } = await search.run();
  if (doubts.length > 0) throw ambiguousMoves(doubts, sight.isPartial);
  if (sight.failure) throw previewFailed(sight.failure);

  // Children that only followed their parent are listed too, since a later refactor may part them from it.
  const paired = new Set(pairs.map(({ old }) => old.urn));
  const followers = first.dropped.filter(({ urn }) => sight.kept.has(urn) && !paired.has(urn));
  const accepted = [...recordAll(pairs), ...followers.map(({ urn }) => record(urn, sight.kept.get(urn)!.urn))];
  return { route: routeWith(accepted), accepted };
}

export async function settleMoves(request: MoveRequest): Promise<SettledMoves> {
  const { place, sealed, recorded, preview, accept } = request;
  const hoped = findRoute(sealed, recorded, place);
  const isPending = hoped.renames.size + hoped.clashes.length > 0 || mayHaveTypo(sealed, recorded, place);
  if (!isPending && (!accept || sealed.resources.length === 0)) return { route: hoped, accepted: [] };

  // Only the program can say whether it has the new names, and whether it uses the old ones again.
  const snapshot = await request.decrypt();
  const first = await lookAhead(preview, snapshot, hoped);
  const route = findRoute(snapshot, recorded, place, first.declared);
  if (first.failure && !accept && request.dryRun) return { route, accepted: [] };
  // A child follows its parent's move, but not its rename in the state.
  const mayDiffer = hoped.renames.size > 0 && (first.created.length > 0 || first.failure !== undefined);
  const sight = mayDiffer ? await lookAhead(preview, snapshot, route) : first;
  if (sight.failure) throw previewFailed(sight.failure);
  if (accept !== false) {
    requireNoTypo(sight, recorded, place);
    requireNoConflict(route, sight);
  }
  if (accept === undefined) requireNothingMissed(route, sight);
  return accept && sight.created.length > 0 ? acceptMoves(request, snapshot, route, sight) : { route, accepted: [] };
}
