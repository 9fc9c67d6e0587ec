// Composite literals, with a line for each entry, as gofmt aligns them.
import { indented, widthOf } from "../file.js";

export type Entry = readonly [key: string, code: string];

/** Keys up to this length are always aligned. Longer ones are if they are near their neighbours' mean. */
const SHORT_KEY = 40;
const MOST_RATIO = 2.5;

function continues(run: readonly Entry[], [key, code]: Entry): boolean {
  const [lastKey, lastCode] = run.at(-1)!;
  if (code.includes("\n") || lastCode.includes("\n")) return false;
  const size = Buffer.byteLength(key);
  if (size <= SHORT_KEY && Buffer.byteLength(lastKey) <= SHORT_KEY) return true;
  const logSum = run.reduce((sum, [each]) => sum + Math.log(Buffer.byteLength(each)), 0);
  const ratio = size / Math.exp(logSum / run.length);
  return ratio * MOST_RATIO > 1 && ratio < MOST_RATIO;
}

export function listLiteral(type: string, items: readonly string[]): string {
  return items.length === 0 ? `${type}{}` : `${type}{\n${indented(items.map((item) => `${item},\n`).join(""))}}`;
}

export function keyedLiteral(type: string, entries: readonly Entry[]): string {
  const runs: Entry[][] = [];
  for (const entry of entries) {
    if (runs.length > 0 && continues(runs.at(-1)!, entry)) runs.at(-1)!.push(entry);
    else runs.push([entry]);
  }
  const lines = runs.flatMap((run) => {
    const widest = run.reduce((width, [key]) => Math.max(width, widthOf(key)), 0);
    return run.map(([key, code]) => `${key}: ${" ".repeat(widest - widthOf(key))}${code}`);
  });
  return listLiteral(type, lines);
}
