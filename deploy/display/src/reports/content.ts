// What every report says, before it is given a format. All text here is masked, but not yet escaped.
import { unescape } from "node:querystring";
import { ROOT_STACK_TYPE, urnName, urnType } from "@purlin/protocol/urn";
import { changeDiff, deletedId } from "../change-diff.js";
import type { DiffLine } from "../diff-lines.js";
import type { DisplayOptions, RunInfo } from "../model.js";
import { printableLine, printableText } from "../printable.js";
import { isShown, parentOf, type ResourceChange, type RunRecord } from "../run-record.js";
import { countPhrases, outputDiff, policyLabel, renameHints, resourceLabel } from "../sections.js";
import { overviewRows, statusCounts, type Overview, type OverviewRow } from "../stack-overview.js";
import type { Colour } from "../style.js";
import { changeColour, changeNote, changeStatus, OP_WORDS } from "../wording.js";

export interface ReportedChange {
  readonly change: ResourceChange;
  readonly sign: string;
  readonly colour: Colour;
  readonly status: string;
  readonly type: string;
  readonly name: string;
  readonly note: string;
  /** Such as `site (my:index:Site)`. Absent for a child of the stack. */
  readonly parent: string | undefined;
  /** Such as `index.ts:12`. For a delete, where the resource was declared when it last changed. */
  readonly source: string | undefined;
  /** Of the object that is deleted or replaced. */
  readonly deletedId: string | undefined;
  readonly diff: readonly DiffLine[];
}

export interface ReportedProblem {
  /** Such as `error` or `mandatory`. */
  readonly level: string;
  readonly isSevere: boolean;
  readonly subject: string;
  readonly message: string;
}

export interface ReportContent {
  /** Such as `Preview of update`. */
  readonly title: string;
  /** With its project, as in `shop/dev`. */
  readonly stack: string;
  /** Set unless the run succeeded. */
  readonly failure: "failed" | "cancelled" | undefined;
  readonly counts: readonly { readonly phrase: string; readonly colour: Colour }[];
  readonly problems: readonly ReportedProblem[];
  readonly hints: readonly { readonly resource: string; readonly what: string; readonly aliases: string }[];
  readonly changes: readonly ReportedChange[];
  readonly outputs: readonly DiffLine[];
}

function problemsOf({ diagnostics, violations }: RunRecord): ReportedProblem[] {
  const messages = diagnostics
    .filter(({ severity }) => severity === "error" || severity === "warning")
    .map(({ severity, urn, message }) => ({
      level: severity,
      isSevere: severity === "error",
      subject: urn ? resourceLabel(urn, {}) : "",
      message: printableText(message).trim(),
    }));
  const breaches = violations.map((violation) => ({
    level: `${violation.enforcementLevel} policy`,
    isSevere: violation.enforcementLevel !== "advisory",
    subject: `${policyLabel(violation)}: ${violation.urn ? resourceLabel(violation.urn, {}) : "the stack"}`,
    message: printableText(violation.message).trim(),
  }));
  return [...breaches, ...messages].sort((left, right) => Number(right.isSevere) - Number(left.isSevere));
}

/** What can lose data comes first, so that a report that is cut short still shows it. */
function risk({ failedOp, op, step }: ResourceChange): number {
  if (failedOp) return 4;
  if (op === "delete" || op.includes("replace")) return step.uncertain ? 2 : 3;
  return op === "update" ? 1 : 0;
}

function parentLabel(change: ResourceChange): string | undefined {
  const parent = parentOf(change);
  if (!parent || urnType(parent) === ROOT_STACK_TYPE) return undefined;
  return printableLine(`${urnName(parent)} (${urnType(parent)})`);
}

function sourceLabel({ step }: ResourceChange): string | undefined {
  const [, file, line] = /^project:\/\/\/(.+)#(\d+)(,\d+)?$/.exec((step.new ?? step.old)?.sourcePosition ?? "") ?? [];
  // Unlike `decodeURI`, this does not throw on a state that was edited by hand.
  return file && printableLine(`${unescape(file)}:${line}`);
}

function stackLabel({ project, stack }: RunInfo): string {
  return printableLine(project === undefined || stack.includes("/") ? stack : `${project}/${stack}`);
}

export function reportTitle({ kind, dryRun }: RunInfo): string {
  return dryRun ? `Preview of ${kind}` : kind.replace(/^./, (first) => first.toUpperCase());
}

export function reportContent(record: RunRecord, requested: DisplayOptions): ReportContent {
  // A report is made to be passed around, so it never shows secrets.
  const options = { ...requested, showSecrets: false };
  const { run, summary } = record;
  const outcome = summary?.outcome ?? "failed";
  const shown = record.changes.filter((change) => isShown(change, options));
  return {
    title: reportTitle(run),
    stack: stackLabel(run),
    failure: outcome === "succeeded" ? undefined : outcome,
    counts: countPhrases(record),
    problems: problemsOf(record),
    hints: renameHints(record).map(({ from, what, aliases }) => ({
      resource: resourceLabel(from.urn, {}),
      what,
      aliases,
    })),
    changes: shown
      .sort((left, right) => risk(right) - risk(left))
      .map((change) => ({
        change,
        sign: OP_WORDS[change.op].sign,
        colour: changeColour(change),
        status: changeStatus(change, run),
        type: printableLine(change.type),
        name: printableLine(change.name),
        note: changeNote(change),
        parent: parentLabel(change),
        source: sourceLabel(change),
        deletedId: deletedId(change),
        diff: changeDiff(change, options),
      })),
    outputs: outputDiff(record, options),
  };
}

export interface ReportedRun {
  readonly record: RunRecord;
  readonly content: ReportContent;
}

/** What a report on several stacks says before it comes to each of them. */
export interface OverviewContent extends Pick<ReportContent, "title" | "stack"> {
  readonly counts: string;
  readonly rows: readonly OverviewRow[];
}

export function overviewContent(overview: Overview): OverviewContent {
  const { run } = overview;
  return {
    title: `${reportTitle(run)} of all stacks`,
    stack: printableLine(run.stack),
    counts: statusCounts(overview),
    rows: overviewRows(overview),
  };
}
