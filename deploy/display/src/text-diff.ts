// Compares two strings by line, where they have lines or are JSON.
import type * as Diff from "diff";
import type { DiffLine } from "./diff-lines.js";
import { layOutJson } from "./json-layout.js";
import { hasLines, LARGEST_TEXT, type Limits, textLine } from "./value-text.js";

const CONTEXT_LINES = 2;
/** Comparing costs the square of this. Texts that differ more are shown as replaced whole. */
export const MOST_EDITS = 1000;

/** Loaded on first use, since most runs show no diff. */
export function loadDiff(): typeof Diff {
  return require("diff") as typeof Diff;
}

/** Where to start showing two strings so that their first difference is in view. */
export function windowStart(before: string, after: string, width: number): number {
  let index = 0;
  while (index < before.length && before[index] === after[index]) index++;
  return index < width ? 0 : index - Math.floor(width / 4);
}

function* hunkLines(lines: readonly string[], depth: number, { characters }: Limits): Generator<DiffLine> {
  const first = (sign: string): string => lines.find((line) => line.startsWith(sign))?.slice(1) ?? "";
  const start = windowStart(first("-"), first("+"), characters);
  for (const line of lines) {
    const [sign, text] = [line[0], line.slice(1)];
    if (sign !== " " && sign !== "+" && sign !== "-") continue;
    yield { sign, depth, text: textLine(text, characters, text.length > start ? start : 0) };
  }
}

function compareLines(oldText: string, newText: string, depth: number, limits: Limits): DiffLine[] | undefined {
  if (oldText === newText || !(hasLines(oldText) || hasLines(newText))) return undefined;
  // One more line end on each side turns a change of the final newline into a line that shows.
  const bothEnd = oldText.endsWith("\n") && newText.endsWith("\n");
  const ending = bothEnd ? "" : "\n";
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
  const patch = loadDiff().structuredPatch("", "", oldText + ending, newText + ending, "", "", options);
  return patch?.hunks.flatMap((hunk) => {
    const gap: DiffLine[] = hunk.oldStart > 1 ? [{ sign: " ", depth, text: "…" }] : [];
    return [...gap, ...hunkLines(hunk.lines, depth, limits)];
  });
}

function countEdits(lines: readonly DiffLine[] | undefined): number {
  return lines ? lines.filter(({ sign }) => sign !== " ").length : Infinity;
}

/** Undefined when the strings are better shown whole. */
export function diffByLine(before: string, after: string, depth: number, limits: Limits): DiffLine[] | undefined {
  if (before.length + after.length > LARGEST_TEXT) return undefined;
  // A service often gives a document back with its keys in another order than it was written in.
  const [written, sorted] = (["written", "sorted"] as const).map((order) => {
    const [oldJson, newJson] = [layOutJson(before, order), layOutJson(after, order)];
    if (oldJson === undefined && newJson === undefined) return undefined;
    return compareLines(oldJson ?? before, newJson ?? after, depth, limits);
  });
  const asJson = countEdits(sorted) < countEdits(written) ? sorted : written;
  return asJson ?? compareLines(before, after, depth, limits);
}
