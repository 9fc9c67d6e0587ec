// The blocks of text that the plain display and the terminal display share. Each is a list of lines.
import { ROOT_STACK_TYPE, type Urn, urnName, urnType } from "@purlin/protocol/urn";
import { isMap, type PropertyValue, rewriteMap } from "@purlin/protocol/values";
import { changeDiff, deletedId, mapDiff } from "./change-diff.js";
import { type DiffLine, paintDiffLine } from "./diff-lines.js";
import type { ChangeCounts, Diagnostic, DisplayOptions, PolicyViolation, RunInfo, StepOp } from "./model.js";
import { printableLine, printableText } from "./printable.js";
import { changesSettings } from "./provider-settings.js";
import { findRenames, type RenameHint } from "./rename-hints.js";
import { isShown, type ResourceChange, type RunRecord } from "./run-record.js";
import type { Style } from "./style.js";
import { changeColour, changeNote, changeStatus, formatDuration, onlyMoves, plural, runTitle } from "./wording.js";
import { MOVE_WORDS, OP_WORDS, type OpWords } from "./wording.js";

export interface TextOptions extends DisplayOptions {
  readonly style: Style;
}

const INDENT = "    ";
const MOST_HINTS = 20;
const MOST_FAILURES = 20;
const SEVERITY_COLOURS = { debug: "dim", info: "blue", warning: "yellow", error: "red" } as const;

function section(title: string, lines: readonly string[], { style }: TextOptions): string[] {
  return lines.length === 0 ? [] : ["", style.bold(`${title}:`), ...lines];
}

function indentedDiff(lines: readonly DiffLine[], indent: string, style: Style): string[] {
  return lines.map((line) => indent + paintDiffLine(line, style));
}

export function resourceLabel(urn: Urn, { urns }: DisplayOptions): string {
  return printableLine(urns ? urn : `${urnType(urn)} ${urnName(urn)}`);
}

export function openingLines(run: RunInfo, options: TextOptions): string[] {
  const entries = options.showConfig ? Object.entries(run.config ?? {}) : [];
  const config = entries.map(([key, value]) => INDENT + printableLine(`${key}: ${value}`));
  return [options.style.bold(runTitle(run)), ...section("Configuration", config, options)];
}

export function stepLine(op: StepOp, urn: Urn, status: string, note: string, options: TextOptions): string {
  const { sign, colour } = OP_WORDS[op];
  const paint = options.style[colour];
  return `${paint(sign.padEnd(2))} ${resourceLabel(urn, options)} ${status}${note && `  ${note}`}`;
}

/** A change on one line and, with `diff`, its properties below. */
export function changeLines(change: ResourceChange, run: RunInfo, options: TextOptions): string[] {
  const { style } = options;
  const isTimed = !run.dryRun && change.op !== "same";
  const time = isTimed ? style.dim(` (${formatDuration(change.elapsedMs)})`) : "";
  const status = style[changeColour(change)](changeStatus(change, run)) + time;
  const heading = stepLine(change.op, change.urn, status, changeNote(change), options);
  if (!options.diff) return [heading];
  const id = deletedId(change);
  const idLines = id === undefined ? [] : [INDENT + style.dim(`  ${change.op === "replace" ? "old ID" : "ID"}: ${id}`)];
  return [heading, ...idLines, ...indentedDiff(changeDiff(change, options), INDENT, style)];
}

/** Every change with its properties. */
export function detailLines(record: RunRecord, options: TextOptions): string[] {
  const shown = record.changes.filter((change) => isShown(change, options));
  return shown.flatMap((change) => changeLines(change, record.run, { ...options, diff: true }));
}

export function diagnosticLines({ severity, message, urn }: Diagnostic, options: TextOptions): string[] {
  if (severity === "debug" && !options.debug) return [];
  const label = severity === "info" ? "" : `${options.style[SEVERITY_COLOURS[severity]](`${severity}:`)} `;
  const subject = urn && urnType(urn) !== ROOT_STACK_TYPE ? `${resourceLabel(urn, options)}: ` : "";
  const [first, ...rest] = printableText(message).trimEnd().split("\n");
  return [`${label}${subject}${first}`, ...rest.map((line) => (line === "" ? "" : INDENT + line))];
}

export function policyLabel({ packName, policyName }: Pick<PolicyViolation, "packName" | "policyName">): string {
  return printableLine(`${packName}/${policyName}`);
}

function violationLines(violation: PolicyViolation, options: TextOptions): string[] {
  const { enforcementLevel, urn, message } = violation;
  const level = options.style[enforcementLevel === "advisory" ? "yellow" : "red"](`[${enforcementLevel}]`);
  const reason = printableText(message).trim().split("\n");
  const heading = `${INDENT}${level} ${policyLabel(violation)}: ${urn ? resourceLabel(urn, options) : "the stack"}`;
  return [heading, ...reason.map((line) => INDENT + INDENT + line)];
}

function policyLines({ violations, remediations }: RunRecord, options: TextOptions): string[] {
  const remedied = remediations.flatMap((remediation) => {
    const { urn, before, after } = remediation;
    const heading = `${INDENT}[remediate] ${policyLabel(remediation)}: ${resourceLabel(urn, options)}`;
    const diff = options.showPolicyRemediations ? mapDiff([before, after], options) : [];
    return [heading, ...indentedDiff(diff, INDENT + INDENT, options.style)];
  });
  return [...violations.flatMap((violation) => violationLines(violation, options)), ...remedied];
}

/** Only a preview gets hints: after an update it is too late for an alias. */
export function renameHints({ run, changes }: RunRecord): RenameHint[] {
  return run.dryRun && run.kind === "update" ? findRenames(changes) : [];
}

function hintSentence({ from, what }: RenameHint): string {
  const label = resourceLabel(from.urn, {});
  return `${label} looks ${what}. To keep it, add the option:`;
}

function hintLines(record: RunRecord, { style }: TextOptions): string[] {
  const hints = renameHints(record);
  const lines = hints
    .slice(0, MOST_HINTS)
    .flatMap((hint) => [INDENT + hintSentence(hint), INDENT + INDENT + style.cyan(hint.aliases)]);
  if (hints.length > MOST_HINTS) lines.push(`${INDENT}… and ${hints.length - MOST_HINTS} more`);
  return lines.length > 0 ? [...lines, `${INDENT}Or pass --accept-moves, and leave the program as it is.`] : [];
}

/** In a preview, the SDKs add this key to each exported resource. It is never saved. */
function withoutResourceMark(value: PropertyValue): PropertyValue {
  if (!isMap(value)) return value;
  const { "@isPulumiResource": mark, ...rest } = value;
  return mark ? rest : value;
}

/** A preview shows the outputs that change, and an update shows them all. */
export function outputDiff({ outputsStep, run, summary }: RunRecord, options: DisplayOptions): DiffLine[] {
  if (!outputsStep || options.suppressOutputs || summary?.outcome !== "succeeded") return [];
  const maps = [
    outputsStep.old?.outputs ?? {},
    rewriteMap(outputsStep.new?.outputs ?? {}, withoutResourceMark),
  ] as const;
  return mapDiff(maps, { ...options, withUnchanged: !run.dryRun });
}

export interface CountPhrase extends Pick<OpWords, "sign" | "colour"> {
  readonly phrase: string;
}

/** Such as `2 to create` or `1 updated`, in a fixed order with the moved and the unchanged last. */
export function countPhrases({ summary, run, changes }: RunRecord): CountPhrase[] {
  const refreshWords: Partial<Record<StepOp, string>> = { update: "drifted", delete: "gone" };
  const { same = 0, ...counts }: ChangeCounts = summary?.changes ?? {};
  const moved = Math.min(same, changes.filter(onlyMoves).length);
  const uncertain = changes.filter(({ step, failedOp }) => step.uncertain && !failedOp).length;
  counts.delete &&= counts.delete - uncertain;
  const reconfigured = changes.filter(({ step }) => step.internal && changesSettings(step)).length;
  const counted = (count: number | undefined, words: OpWords, word?: string): CountPhrase[] => {
    const usual = run.dryRun ? `to ${words.planned}` : words.done;
    return count ? [{ sign: words.sign, colour: words.colour, phrase: `${count} ${word ?? usual}` }] : [];
  };
  const ops = (Object.keys(OP_WORDS) as StepOp[]).filter((op) => op !== "same");
  return [
    ...ops.flatMap((op) => counted(counts[op], OP_WORDS[op], run.kind === "refresh" ? refreshWords[op] : undefined)),
    ...counted(uncertain, OP_WORDS.delete, "that may be deleted"),
    ...counted(reconfigured, OP_WORDS.update, `${reconfigured === 1 ? "provider" : "providers"} with new settings`),
    ...counted(moved, MOVE_WORDS),
    ...counted(same - moved, OP_WORDS.same, OP_WORDS.same.done),
  ];
}

function countLines(record: RunRecord, { style }: TextOptions): string[] {
  const { summary, changes } = record;
  const lines = countPhrases(record).map(({ sign, colour, phrase }) => {
    return INDENT + (sign ? style[colour](`${sign} ${phrase}`) : phrase);
  });
  const failed = changes.filter(({ failedOp }) => failedOp);
  if (failed.length > 0) {
    const names = failed.slice(0, MOST_FAILURES).map(({ name }) => printableLine(name));
    const more = failed.length > MOST_FAILURES ? ` and ${plural(failed.length - MOST_FAILURES, "other")}` : "";
    lines.push(INDENT + style.red(`${failed.length} failed: ${names.join(", ")}${more}`));
  }
  return lines.length === 0 && summary?.outcome === "succeeded" ? [`${INDENT}no changes`] : lines;
}

/** All that follows the resources. */
export function closingLines(record: RunRecord, options: TextOptions): string[] {
  const { summary, run } = record;
  const isTimed = summary && !run.dryRun;
  return [
    ...section("Policies", policyLines(record, options), options),
    ...section("Hints", hintLines(record, options), options),
    ...section("Outputs", indentedDiff(outputDiff(record, options), "  ", options.style), options),
    ...section("Resources", countLines(record, options), options),
    ...(isTimed ? ["", `${options.style.bold("Duration:")} ${formatDuration(summary.durationMs)}`] : []),
  ];
}
