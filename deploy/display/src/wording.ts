// The words and colours for steps, shared by every display and report.
import type { ReplaceReason } from "@purlin/engine/events";
import { ROOT_STACK_TYPE, splitUrn, urnName, urnType } from "@purlin/protocol/urn";
import { getProperty, parseDiffPath, type PropertyMap, valuesEqual } from "@purlin/protocol/values";
import type { RunInfo, StepInfo, StepOp } from "./model.js";
import { printableLine } from "./printable.js";
import { changesSettings } from "./provider-settings.js";
import { isReplacement, movedFrom, protectionChanged, type ResourceChange } from "./run-record.js";
import type { Colour } from "./style.js";

export interface OpWords {
  readonly sign: string;
  readonly colour: Colour;
  readonly planned: string;
  readonly doing: string;
  readonly done: string;
}

function words(sign: string, colour: Colour, planned: string, doing: string, done: string): OpWords {
  return { sign, colour, planned, doing, done };
}

/** In the order of the summary. */
export const OP_WORDS: Readonly<Record<StepOp, OpWords>> = {
  create: words("+", "green", "create", "creating", "created"),
  update: words("~", "yellow", "update", "updating", "updated"),
  delete: words("-", "red", "delete", "deleting", "deleted"),
  replace: words("+-", "magenta", "replace", "replacing", "replaced"),
  "create-replacement": words("++", "green", "create replacement", "creating replacement", "created replacement"),
  "delete-replaced": words("--", "red", "delete original", "deleting original", "deleted original"),
  read: words(">", "cyan", "read", "reading", "read"),
  "read-replacement": words(">>", "magenta", "read replacement", "reading replacement", "read replacement"),
  refresh: words("~", "cyan", "refresh", "refreshing", "refreshed"),
  discard: words("<", "red", "discard", "discarding", "discarded"),
  "discard-replaced": words("<<", "red", "discard original", "discarding original", "discarded original"),
  "remove-pending-replace": words("-", "red", "forget", "forgetting", "forgotten"),
  import: words("=", "green", "import", "importing", "imported"),
  "import-replacement": words("=>", "magenta", "import replacement", "importing replacement", "imported replacement"),
  same: words("", "dim", "unchanged", "unchanged", "unchanged"),
};

/** For a resource of which only the URN changes. */
export const MOVE_WORDS: OpWords = words("", "cyan", "move", "moving", "moved");

const TITLES = { update: "Updating", refresh: "Refreshing", destroy: "Destroying", import: "Importing" } as const;
const MOST_LISTED = 6;

export function runTitle({ kind, dryRun, stack }: RunInfo): string {
  return `${dryRun ? `Previewing ${kind}` : TITLES[kind]} (${printableLine(stack)})`;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 9950) return `${(milliseconds / 1000).toFixed(1)}s`;
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${seconds % 60}s`;
}

function listed(items: readonly string[]): string {
  const rest = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

function describeReason(reason: ReplaceReason): string {
  switch (reason.kind) {
    case "properties":
      return `${listed(reason.paths) || "it"} cannot change in place`;
    case "replace-on-changes":
      return `${listed(reason.paths)} is in replaceOnChanges`;
    case "dependency":
      return `${listed(reason.paths) || "an input"} comes from ${urnName(reason.urn)}, which is replaced`;
    case "replaced-with":
      return `it goes with ${urnName(reason.urn)}, which is replaced`;
    case "provider":
      return `its provider ${urnName(reason.urn)} changed`;
    case "requested":
      return "--replace names it";
    case "tainted":
      return "it is tainted";
    case "trigger":
      return "its replacementTrigger changed";
    case "unfinished":
      return "an earlier update deleted it and did not finish";
    case "ownership":
      return "another object takes its place";
  }
}

/** Such as `because zone cannot change in place`. */
function replacementReason(step: StepInfo): string | undefined {
  const reasons = (step.reasons ?? []).map(describeReason);
  return reasons.length > 0 ? printableLine(`because ${reasons.join(", and ")}`) : undefined;
}

/** Providers keep their own notes in properties such as `__meta` and `__defaults`. */
export function isInternalKey(key: string): boolean {
  return key.startsWith("__");
}

function comparedMaps({ step, isRefresh }: ResourceChange): [before: PropertyMap, after: PropertyMap] {
  const side = isRefresh ? "outputs" : "inputs";
  return [step.old?.[side] ?? {}, step.new?.[side] ?? {}];
}

/** The top-level properties that the provider says differ, or else those that do. */
export function changedKeys(change: ResourceChange): string[] {
  const [before, after] = comparedMaps(change);
  const differs = (key: string): boolean => !valuesEqual(getProperty(before, key), getProperty(after, key));
  const { diffs = [], detailedDiff = {} } = change.step;
  const detailed = new Set(Object.keys(detailedDiff).map((path) => String(parseDiffPath(path)[0])));
  const reported = diffs.length > 0 ? diffs : [...detailed];
  const isReported = reported.length > 0 && !changesSettings(change.step);
  const keys = isReported ? reported : Object.keys({ ...before, ...after }).filter(differs);
  return keys.filter((key) => !isInternalKey(key));
}

function changedProperties(change: ResourceChange): string[] {
  const [before, after] = comparedMaps(change);
  return changedKeys(change).map((key) => {
    const [had, has] = [getProperty(before, key) != null, getProperty(after, key) != null];
    if (had === has) return `~${key}`;
    return has ? `+${key}` : `-${key}`;
  });
}

export function onlyMoves({ op, step }: ResourceChange): boolean {
  return op === "same" && !step.internal && movedFrom(step) !== undefined;
}

/** Such as `was logs under site`. */
function formerPlace({ old, new: next }: StepInfo): string | undefined {
  if (!old || !next || old.urn === next.urn) return undefined;
  if (urnType(old.urn) !== next.type) return printableLine(`was ${old.type} ${urnName(old.urn)}`);
  const [before, after] = [splitUrn(old.urn), splitUrn(next.urn)];
  const parent = old.parent && urnType(old.parent) !== ROOT_STACK_TYPE ? old.parent : undefined;
  const level = parent ? `under ${urnName(parent)}` : "at the top level";
  const parts = [before.name !== after.name && before.name, before.qualifiedType !== after.qualifiedType && level];
  return printableLine(`was ${parts.filter(Boolean).join(" ") || `in ${before.project}/${before.stack}`}`);
}

/** What else to know of a change: where it was, why it is a replacement, or which properties differ. */
export function changeNote(change: ResourceChange): string {
  const { op, step } = change;
  const place = formerPlace(step);
  const notes: (string | undefined)[] = [place && op !== "same" ? `moved, ${place}` : place];
  if (isReplacement(op)) notes.push(replacementReason(step), step.deleteBeforeReplace ? "deletes first" : undefined);
  if (op === "update") notes.push(printableLine(listed(changedProperties(change))));
  if (step.uncertain) notes.push("an apply callback that the preview could not run may still declare it");
  const isRetained = step.old?.custom && step.old.retainOnDelete;
  if (op === "delete" && !change.isRefresh && isRetained) notes.push("the object itself is retained");
  if (protectionChanged(step)) notes.push(step.new?.protect ? "now protected" : "no longer protected");
  return notes.filter(Boolean).join("; ");
}

/** What is planned for a resource, or how far it has got. */
export function changeStatus(change: ResourceChange, run: RunInfo): string {
  if (change.failedOp) return `${OP_WORDS[change.failedOp][run.dryRun ? "planned" : "doing"]} failed`;
  if (change.skippedOp) return `${OP_WORDS[change.skippedOp].planned} skipped`;
  if (change.isRefresh && change.op === "update") return "drifted";
  if (change.isRefresh && change.op === "delete") return "gone";
  if (change.step.uncertain) return "may be deleted";
  if (onlyMoves(change)) return run.dryRun ? MOVE_WORDS.planned : MOVE_WORDS.done;
  if (run.dryRun && change.op !== "refresh") return OP_WORDS[change.op].planned;
  const [runningOp] = change.running.values();
  if (runningOp) return OP_WORDS[runningOp].doing;
  if (change.op === "replace" && !change.replaced) return "awaiting replacement";
  return OP_WORDS[change.op].done;
}

export function changeColour(change: ResourceChange): Colour {
  if (change.failedOp) return "red";
  return (onlyMoves(change) ? MOVE_WORDS : OP_WORDS[change.op]).colour;
}
