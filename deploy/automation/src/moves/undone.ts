// A revert of a refactor must not delete what the refactor kept.
import type { StepInfo } from "@purlin/engine/events";
import type { ResourceState } from "@purlin/state/snapshot";
import { moveId, readMoves } from "./file.js";
import { haveEqualInputs } from "./inputs.js";
import { undoneMoves } from "./refusals.js";
import { canMove } from "./sight.js";

/** `steps` are the creates and deletes of a preview. */
export function requireNothingUndone(movesFile: string, steps: readonly StepInfo[]): void {
  const listed = new Set(readMoves(movesFile).map(moveId));
  const hasUnlistedMove = ({ custom, pastMoves = [] }: ResourceState): boolean =>
    custom && pastMoves.some((id) => !listed.has(id));
  const created = steps.flatMap((step) => step.new ?? []);
  const dropped = steps.flatMap((step) => step.old ?? []).filter((old) => canMove(old) && hasUnlistedMove(old));
  const pairs = dropped.flatMap((old) => {
    const next = created.find((candidate) => haveEqualInputs(old, candidate));
    return next ? [{ old, next }] : [];
  });
  if (pairs.length > 0) throw undoneMoves(pairs);
}
