import type { DisplayOptions } from "./model.js";
import { isShown, movedFrom, parentOf, type RunRecord } from "./run-record.js";

export function nanoseconds(milliseconds: number): number {
  return Math.round(milliseconds * 1e6);
}

/** What `--output json` prints. */
export function runSummary({ summary, changes }: RunRecord, options: DisplayOptions): object {
  const shown = changes.filter((change) => isShown(change, options));
  const outcome = summary?.outcome ?? "failed";
  return {
    result: outcome === "cancelled" ? "canceled" : outcome,
    duration: nanoseconds(summary?.durationMs ?? 0),
    summary: summary?.changes,
    resources: shown.map((change) => {
      const { urn, type, name } = change;
      const op = change.originalDeleted && !change.replaced ? "delete" : change.op;
      return { urn, type, name, op, parent: parentOf(change), movedFrom: movedFrom(change.step) };
    }),
  };
}
