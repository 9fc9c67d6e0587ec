// How each stack of a run with `--all` fared.
import { shorten } from "@purlin/support";
import type { RunInfo } from "./model.js";
import { printableLine } from "./printable.js";
import type { RunRecord } from "./run-record.js";
import { countPhrases, outputDiff, type TextOptions } from "./sections.js";
import type { Colour } from "./style.js";
import { displayWidth, padToWidth } from "./width.js";

export type StackStatus = "succeeded" | "failed" | "cancelled" | "skipped";

export interface StackOverview {
  /** Such as `network/dev`. */
  readonly name: string;
  readonly status: StackStatus;
  /** The names of the stacks of this run that it reads. */
  readonly reads: readonly string[];
  /** Why it did not succeed, as a sentence. */
  readonly reason?: string;
  /** Absent if it did not start. */
  readonly record?: RunRecord;
}

/** One pass over several stacks. `run.stack` is the name that they share. */
export interface Overview {
  readonly run: RunInfo;
  readonly stacks: readonly StackOverview[];
}

export interface OverviewRow {
  readonly name: string;
  readonly status: StackStatus;
  readonly colour: Colour;
  readonly detail: string;
  readonly reads: string;
}

const LONGEST_QUOTE = 160;
const COLOURS = { succeeded: "green", failed: "red", cancelled: "yellow", skipped: "yellow" } as const;

/** A first line that ends in a colon says nothing without what follows it. */
function gistOf(reason: string): string {
  const [first = "", ...rest] = reason.split("\n");
  if (!first.endsWith(":")) return first;
  return `${first} ${shorten(rest.join(" ").replace(/\s+/g, " ").trim(), LONGEST_QUOTE)}`;
}

function detailOf({ status, reason, record }: StackOverview): string {
  if (status !== "succeeded" || !record) return gistOf(reason ?? "");
  const phrases = countPhrases(record).map(({ phrase }) => phrase);
  if (outputDiff(record, {}).some(({ sign }) => sign !== " "))
    phrases.push(record.run.dryRun ? "outputs to change" : "outputs changed");
  return phrases.join(", ") || "no changes";
}

export function overviewRows({ stacks }: Overview): OverviewRow[] {
  return stacks.map((stack) => ({
    name: printableLine(stack.name),
    status: stack.status,
    colour: COLOURS[stack.status],
    detail: printableLine(detailOf(stack)),
    reads: printableLine(stack.reads.join(", ")),
  }));
}

/** Such as `3 succeeded, 1 failed, 2 skipped`. */
export function statusCounts({ stacks }: Overview): string {
  const phrases = Object.keys(COLOURS).flatMap((status) => {
    const count = stacks.filter((stack) => stack.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  return phrases.join(", ");
}

export function overviewLines(overview: Overview, { style }: TextOptions): string[] {
  const rows = overviewRows(overview);
  const nameWidth = Math.max(...rows.map(({ name }) => displayWidth(name)));
  const lines = rows.map(({ name, status, colour, detail, reads }) => {
    const cells = [padToWidth(name, nameWidth), style[colour](padToWidth(status, "succeeded".length)), detail];
    return `    ${cells.join("  ")}${reads && style.dim(`  (reads ${reads})`)}`.trimEnd();
  });
  return [`${style.bold("Stacks:")} ${statusCounts(overview)}`, ...lines];
}
