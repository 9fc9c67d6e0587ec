// Chooses which values of a step to compare.
import type { PropertyDiff } from "@purlin/engine/events";
import { isProviderType } from "@purlin/protocol/urn";
import { getProperty, parseDiffPath, pathContains, revealSecrets } from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath } from "@purlin/protocol/values";
import { comparedSides, type Sides } from "./compared-sides.js";
import { atMost, type DiffLine } from "./diff-lines.js";
import { holdsOldSecret, MASK, spreadSecrets, withSecretsSpread } from "./masking.js";
import type { DisplayOptions, StepInfo } from "./model.js";
import { printableLine } from "./printable.js";
import { changesSettings } from "./provider-settings.js";
import type { ResourceChange } from "./run-record.js";
import { type DiffSettings, diffValues, pathText, wholeValue } from "./value-diff.js";
import { FULL, SHORT, shownKeys, shownTopLevelKeys } from "./value-text.js";
import { changedKeys, isInternalKey } from "./wording.js";

/** A resource has room for a whole text and some properties beside it. */
function mostLines({ limits }: DiffSettings): number {
  return limits.linesPerText + 5 * limits.linesPerValue;
}

function settingsFor(step: StepInfo, options: DisplayOptions): DiffSettings {
  const forcing = (step.reasons ?? []).flatMap((reason) => ("paths" in reason ? reason.paths.map(parseDiffPath) : []));
  const hidden = ((step.new ?? step.old)?.hideDiff ?? []).map(parseDiffPath);
  const overlaps = (path: PropertyPath): boolean => {
    return forcing.some((cause) => pathContains(cause, path) || pathContains(path, cause));
  };
  return {
    limits: options.showFullOutput ? FULL : SHORT,
    noteFor: (path) => (overlaps(path) ? "  (forces replacement)" : ""),
    hidden,
    sets: step.exactPlan?.sets.map(parseDiffPath),
  };
}

function* diffKeys(
  keys: readonly string[],
  before: PropertyMap,
  after: PropertyMap,
  settings: DiffSettings,
): Generator<DiffLine> {
  for (const key of keys) yield* diffValues([key], getProperty(before, key), getProperty(after, key), settings);
}

function firstDifference(path: PropertyPath, candidates: readonly Sides[], settings: DiffSettings): DiffLine[] {
  // Empty against absent is shown only where it is all that explains the provider's word.
  for (const isLenient of [true, false]) {
    for (const { before, after, hasOutputs } of candidates) {
      const differences = diffValues(path, before, after, { ...settings, ignoresEmpty: isLenient && hasOutputs });
      const lines = [...atMost(differences, mostLines(settings), 0)];
      if (lines.length > 0) return lines;
    }
  }
  return [{ sign: "~", depth: 0, text: `${pathText(path)}: (changed)${settings.noteFor?.(path) ?? ""}` }];
}

type Reported = readonly [PropertyPath, PropertyDiff];

/** An item that is put into a list is reported as a change to all that follow it, so the list is compared whole. */
function withResizedListsWhole(step: StepInfo, reported: readonly Reported[]): Reported[] {
  const lists = new Map<string, Reported>();
  for (const [path, { kind, inputDiff }] of reported) {
    const isResize = typeof path.at(-1) === "number" && !kind.startsWith("update") && (inputDiff || step.exactPlan);
    const list = path.slice(0, -1);
    if (isResize) lists.set(JSON.stringify(list), [list, { kind: "update", inputDiff }]);
  }
  const outermost = reported.map((each) => {
    const around = each[0].map((_, length) => lists.get(JSON.stringify(each[0].slice(0, length))));
    return around.find(Boolean) ?? each;
  });
  return [...new Set(outermost)];
}

/** Follows the provider's word on what changed, even where the values look alike to us. */
function* reportedDiff(step: StepInfo, keys: readonly string[], settings: DiffSettings): Generator<DiffLine> {
  const detailed = Object.entries(step.detailedDiff ?? {}).sort(([left], [right]) => (left < right ? -1 : 1));
  const reported: Reported[] =
    detailed.length > 0
      ? detailed.map(([path, diff]) => [parseDiffPath(path), diff])
      : keys.toSorted().map((key) => [[key], { kind: "update", inputDiff: true }]);
  for (const [path, diff] of withResizedListsWhole(step, reported)) {
    if (!isInternalKey(String(path[0]))) yield* firstDifference(path, [...comparedSides(step, path, diff)], settings);
  }
}

function drift({ old, new: next }: StepInfo, settings: DiffSettings): Iterable<DiffLine> {
  const [before = {}, after = {}] = [old, next].map((state) => ({ ...state?.inputs, ...state?.outputs }));
  const keys = shownTopLevelKeys(before, after);
  const [first] = diffKeys(keys, before, after, { ...settings, ignoresEmpty: true });
  return diffKeys(keys, before, after, { ...settings, ignoresEmpty: first !== undefined });
}

function* stepDiff(change: ResourceChange, step: StepInfo, settings: DiffSettings): Generator<DiffLine> {
  const [oldInputs, newInputs] = [step.old?.inputs ?? {}, step.new?.inputs ?? {}];
  if (change.isRefresh && step.old && step.new) return yield* drift(step, settings);
  // A provider names only the settings that concern its resources.
  const isReported = step.old && step.new && !changesSettings(step);
  if (isReported) return yield* reportedDiff(step, changedKeys(change), settings);
  yield* diffKeys(shownTopLevelKeys(oldInputs, newInputs), oldInputs, newInputs, settings);
}

function revealed(map: PropertyMap): PropertyMap {
  return revealSecrets(map) as PropertyMap;
}

function withSecretsRevealed(step: StepInfo): StepInfo {
  const reveal = (state: StepInfo["old"]): StepInfo["old"] => {
    return state && { ...state, inputs: revealed(state.inputs), outputs: revealed(state.outputs) };
  };
  return { ...step, old: reveal(step.old), new: reveal(step.new) };
}

/** The ID of the object that a change deletes, safe to print. */
export function deletedId({ op, step }: ResourceChange): string | undefined {
  // A replacement that failed at its delete has no new side to say which old values are now secret.
  const deletes = op === "delete" || op === "delete-replaced" || (op === "replace" && step.new);
  const id = deletes && !isProviderType(step.type) ? step.old?.id : undefined;
  if (!id) return undefined;
  return holdsOldSecret(step, id) ? MASK : printableLine(id);
}

/** The property lines of a change. */
export function changeDiff(change: ResourceChange, options: DisplayOptions): DiffLine[] {
  if (change.op === "same" || (change.op === "replace" && !change.step.new)) return [];
  const whole = { ...change.step, new: change.replacement ?? change.step.new };
  const step = options.showSecrets ? withSecretsRevealed(whole) : withSecretsSpread(whole);
  const settings = settingsFor(step, options);
  return [...atMost(stepDiff(change, step, settings), mostLines(settings), 0)];
}

/** The differences between two maps. With `withUnchanged`, their equal members too. */
export function mapDiff(
  maps: readonly [before: PropertyMap, after: PropertyMap],
  options: DisplayOptions & { readonly withUnchanged?: boolean },
): DiffLine[] {
  const [before = {}, after = {}] = options.showSecrets ? maps.map(revealed) : spreadSecrets([maps[0]], [maps[1]]);
  const settings = { limits: { ...(options.showFullOutput ? FULL : SHORT), linesPerText: 0 } };
  const keyLines = (key: string): DiffLine[] => {
    const changed = [...atMost(diffKeys([key], before, after, settings), settings.limits.linesPerValue, 0)];
    const value = getProperty(after, key);
    if (changed.length > 0 || !options.withUnchanged || value === undefined) return changed;
    return [...wholeValue(" ", [key], value, settings)];
  };
  return shownKeys(before, after).flatMap(keyLines);
}
