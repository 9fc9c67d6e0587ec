// Plays a run's stored events through the CLI's own displays.
import type { JsonObject } from "@purlin/support";
import { paintDiffLine, type DiffLine } from "../diff-lines.js";
import type { EventOf, RunInfo } from "../model.js";
import { reportContent, type ReportContent, type ReportedChange } from "../reports/content.js";
import { RunRecord } from "../run-record.js";
import { countPhrases, type CountPhrase } from "../sections.js";
import { TextRenderer } from "../text-renderer.js";
import { MARKING_STYLE, piecesOf, type Piece } from "./pieces.js";
import { metadataIn, readStoredEvent } from "./stored-events.js";
import { StoredSteps } from "./stored-steps.js";

export interface StoredRun {
  readonly run: RunInfo;
  readonly events: readonly JsonObject[];
  /** How the server says that it ended. Absent while it runs. */
  readonly ending?: Omit<EventOf<"summary">, "type">;
}

export interface ShownChange extends Omit<ReportedChange, "change" | "diff"> {
  readonly urn: string;
  /** Counts the run's resources from 0, and stays as more events come. */
  readonly index: number;
  readonly isUnderWay: boolean;
  readonly diff: readonly Piece[][];
}

export interface ShownRun extends Pick<ReportContent, "problems" | "hints"> {
  readonly changes: readonly ShownChange[];
  readonly outputs: readonly Piece[][];
  /** The lines that the CLI prints to a pipe. */
  readonly log: readonly Piece[][];
}

/** Events have their time in whole seconds, so the tenths of a step's duration say nothing. */
const SHORT_DURATION = /^ \(\d\.0s\)$/;

function logLine(line: string): Piece[] {
  return piecesOf(line).filter(({ text, colours }) => colours !== "dim" || !SHORT_DURATION.test(text));
}

function painted(lines: readonly DiffLine[]): Piece[][] {
  return lines.map((line) => piecesOf(paintDiffLine(line, MARKING_STYLE)));
}

function play({ run, events, ending }: StoredRun): { record: RunRecord; text: string } {
  let [now, text] = [0, ""];
  const record = new RunRecord(run, () => now);
  const renderer = new TextRenderer(run, { style: MARKING_STYLE, write: (lines) => (text += lines) }, record);
  const steps = new StoredSteps(events.map((event) => metadataIn(event.resourcePreEvent)));
  for (const event of events) {
    if (typeof event.timestamp === "number") now = event.timestamp * 1000;
    for (const read of readStoredEvent(event, steps)) renderer.onEvent(read);
  }
  if (!ending) return { record, text };
  const isComplete = run.dryRun || ending.outcome === "succeeded";
  if (isComplete) for (const step of steps.unfinished) renderer.onEvent({ type: "step-done", step });
  renderer.onEvent({ type: "summary", ...ending });
  return { record, text };
}

export function showStoredRun(stored: StoredRun): ShownRun {
  const { record, text } = play(stored);
  const { problems, hints, changes, outputs } = reportContent(record, {});
  const indexes = new Map(record.changes.map((change, index) => [change, index]));
  const shownChange = ({ change, diff, status, ...words }: ReportedChange): ShownChange => {
    const isOpen = change.running.size > 0;
    return {
      ...words,
      urn: change.urn,
      index: indexes.get(change)!,
      status: isOpen && stored.ending ? `${status} did not finish` : status,
      isUnderWay: isOpen && !stored.ending,
      diff: painted(diff),
    };
  };
  const log = text.trimEnd().split("\n").map(logLine);
  return { problems, hints, changes: changes.map(shownChange), outputs: painted(outputs), log };
}

/** Such as `2 created`, from the counts in a stack's history. */
export function countsOf(run: RunInfo, changes: EventOf<"summary">["changes"]): CountPhrase[] {
  const record = new RunRecord(run);
  record.add({ type: "summary", outcome: "succeeded", changes, durationMs: 0 });
  return countPhrases(record);
}
