// Compares two strings by line, where they have lines or are JSON.
import type * as Diff from "diff";
import type { DiffLine } from "./diff-lines.js";
import { printableLine } from "./printable.js";
import { excerpt, type Limits } from "./value-text.js";

const CONTEXT_LINES = 2;
const LARGEST_TEXT = 2_000_000;
/** Comparing costs the square of this. Texts that differ more are shown as replaced whole. */
export const MOST_EDITS = 1000;

/** Loaded on first use, since most runs show no diff. */
export function loadDiff(): typeof Diff {
  return require("diff") as typeof Diff;
}

function indentedJson(text: string): string | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.stringify(JSON.parse(text), undefined, 2);
  } catch {
    return undefined;
  }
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
    const shown = excerpt(text, characters, text.length > start ? start : 0);
    yield { sign, depth, text: printableLine(shown.replaceAll("\t", "    ")) };
  }
}

/** Undefined when the strings are better shown whole. */
export function diffByLine(before: string, after: string, depth: number, limits: Limits): DiffLine[] | undefined {
  if (before.length + after.length > LARGEST_TEXT) return undefined;
  const [oldJson, newJson] = [indentedJson(before), indentedJson(after)];
  const asJson = oldJson !== undefined && newJson !== undefined && oldJson !== newJson;
  const [oldText, newText] = asJson ? [oldJson, newJson] : [before, after];
  const hasLines = oldText.trimEnd().includes("\n") || newText.trimEnd().includes("\n");
  if (!hasLines) return undefined;
  // One more line end on each side turns a change of the final newline into a line that shows.
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
  const bothEnd = oldText.endsWith("\n") && newText.endsWith("\n");
  const ending = bothEnd ? "" : "\n";
  const patch = loadDiff().structuredPatch("", "", oldText + ending, newText + ending, "", "", options);
  return patch?.hunks.flatMap((hunk) => {
    const gap: DiffLine[] = hunk.oldStart > 1 ? [{ sign: " ", depth, text: "…" }] : [];
    return [...gap, ...hunkLines(hunk.lines, depth, limits)];
  });
}
