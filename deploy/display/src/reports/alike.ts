// One edit, such as a new default tag, can give hundreds of updates with one diff. A reviewer reads it once.
import type { ReportedChange } from "./content.js";

const FEWEST_ALIKE = 5;

export type Alike = readonly [ReportedChange, ...ReportedChange[]];

/** What can lose data is always shown one by one. */
function diffKey({ change, status, diff }: ReportedChange): string | undefined {
  const isPlainUpdate = change.op === "update" && !change.failedOp && diff.length > 0;
  return isPlainUpdate ? JSON.stringify([status, diff]) : undefined;
}

/** Each change alone, but for many updates with one diff. Those stand together, in the place of the first. */
export function gatherAlike(changes: readonly ReportedChange[]): Alike[] {
  const byDiff = new Map<string | ReportedChange, [ReportedChange, ...ReportedChange[]]>();
  const keyed = changes.map((change) => ({ change, key: diffKey(change) ?? change }));
  for (const { change, key } of keyed) {
    const earlier = byDiff.get(key);
    if (earlier) earlier.push(change);
    else byDiff.set(key, [change]);
  }
  return keyed.flatMap(({ change, key }): Alike[] => {
    const alike = byDiff.get(key)!;
    if (alike.length < FEWEST_ALIKE) return [[change]];
    return alike[0] === change ? [alike] : [];
  });
}
