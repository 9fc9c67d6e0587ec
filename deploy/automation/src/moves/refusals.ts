import type { Urn } from "@purlin/protocol/urn";
import { UserError } from "../error-codes.js";
import { MOVES_FILE } from "./location.js";
import type { Pair } from "./pairs.js";
import { addressOf, type Hop } from "./route.js";
import type { Doubt } from "./search.js";

const MOST_LISTED = 20;

function listed(lines: readonly string[], indent: string): string[] {
  const rest = lines.length - MOST_LISTED;
  return [...lines.slice(0, MOST_LISTED), ...(rest > 0 ? [`${indent}… and ${rest} more`] : [])];
}

export function ambiguousMoves(doubts: readonly Doubt[], isPartial: boolean): UserError {
  const entries = doubts.map(({ to, candidates }) => {
    const sources = candidates.map((urn) => `    ${addressOf(urn)}`);
    return [`  ${addressOf(to)} may be`, ...listed(sources, "    ")].join("\n");
  });
  const { to, candidates } = doubts[0]!;
  const problem = "Nothing was changed, because it is not sure which resources have moved:";
  const cause = isPartial ? ["An apply callback that the preview could not run may still declare the old ones."] : [];
  return new UserError([problem, ...listed(entries, "  "), ...cause].join("\n"), {
    code: "moves/ambiguous",
    fix: [
      `Run this in a terminal, which asks. Or list the moves in ${MOVES_FILE}, and leave out --accept-moves:`,
      "  moves:",
      `    - from: ${JSON.stringify(addressOf(candidates[0]!))}`,
      `      to: ${JSON.stringify(addressOf(to))}`,
    ].join("\n"),
  });
}

export function unlistedMoves(pairs: readonly Pair[]): UserError {
  const lines = pairs.map(({ old, next }) => `  ${addressOf(old.urn)} may now be ${addressOf(next.urn)}`);
  const problem = `Nothing was changed, because this stack seems to have more moves than ${MOVES_FILE} lists:`;
  return new UserError([problem, ...listed(lines, "  ")].join("\n"), {
    code: "moves/unlisted",
    fix: "Pass --accept-moves to keep these resources too, or --accept-moves=false to delete them and create new ones.",
  });
}

export function clashingMove({ from, to }: Hop): UserError {
  return new UserError(`${MOVES_FILE} moves ${addressOf(from)} to ${addressOf(to)}, but the stack has both.`, {
    code: "moves/clash",
    fix: `To keep the first, run \`purlin destroy --target '${to}'\`. To keep the second, pass --accept-moves=false.`,
  });
}

export function swappingMoves({ from, to }: Hop): UserError {
  const problem = `${MOVES_FILE} moves ${addressOf(from)} to ${addressOf(to)}, which has nowhere to move to itself.`;
  return new UserError(problem, {
    code: "moves/clash",
    fix: "To swap two names, list three moves: the first to a spare name, the second to the first, the spare to the second.",
  });
}

/** `harm` says what the move would do here. */
export function unfittingMove({ from, to }: Hop, harm: string): UserError {
  const move = `the move of ${addressOf(from)} to ${addressOf(to)}`;
  return new UserError(`Nothing was changed, because ${move} does not seem to fit this stack.\n${harm}`, {
    code: "moves/unfitting",
    fix: `Correct or remove the move in ${MOVES_FILE}. If it is right, pass --accept-moves=false to apply it as it is.`,
  });
}

export function mistypedMove(written: Urn, meant: Urn, holder: "stack" | "program"): UserError {
  const problem = `Nothing was changed, because ${MOVES_FILE} names ${addressOf(written)}, which the ${holder} lacks.`;
  return new UserError(problem, {
    code: "moves/unfitting",
    fix: `Did you mean ${addressOf(meant)}? If not, pass --accept-moves=false to delete one resource and create the other.`,
  });
}

export function undoneMoves(pairs: readonly Pair[]): UserError {
  const lines = pairs.map(({ old, next }) => `  ${addressOf(old.urn)} may be ${addressOf(next.urn)} again`);
  const problem = `This stack made moves that ${MOVES_FILE} no longer lists, and the program seems to have undone them:`;
  return new UserError([problem, ...listed(lines, "  ")].join("\n"), {
    code: "moves/unlisted",
    fix: "Pass --accept-moves to move the resources back, or --accept-moves=false to delete them and create new ones.",
  });
}

export function previewFailed(failure: string): UserError {
  return new UserError(`Nothing was changed. It takes a preview to tell what has moved, and that fails:\n${failure}`, {
    code: "moves/preview-failed",
  });
}
