// Chooses which values of a step to compare.
import { getAtPath, getProperty, parsePropertyPath, pathContains, revealSecrets } from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath } from "@purlin/protocol/values";
import { atMost, type DiffLine } from "./diff-lines.js";
import { spreadSecrets, withSecretsSpread } from "./masking.js";
import type { DisplayOptions, StepInfo } from "./model.js";
import type { ResourceChange } from "./run-record.js";
import { type DiffSettings, diffValues, pathText, wholeValue } from "./value-diff.js";
import { FULL, SHORT, shownKeys, shownTopLevelKeys } from "./value-text.js";
import { changedKeys, isInternalKey } from "./wording.js";

const MOST_LINES_PER_RESOURCE = 200;

/** Some providers give a bare key that is no valid path. */
function readPath(text: string): PropertyPath {
  try {
    return parsePropertyPath(text);
  } catch {
    return [text];
  }
}

function settingsFor(step: StepInfo, options: DisplayOptions): DiffSettings {
  const forcing = (step.reasons ?? []).flatMap((reason) => ("paths" in reason ? reason.paths.map(readPath) : []));
  const hidden = ((step.new ?? step.old)?.hideDiff ?? []).map(readPath);
  const overlaps = (path: PropertyPath): boolean => {
    return forcing.some((cause) => pathContains(cause, path) || pathContains(path, cause));
  };
  return {
    limits: options.showFullOutput ? FULL : SHORT,
    noteFor: (path) => (overlaps(path) ? "  (forces replacement)" : ""),
    hidden,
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

/** Follows the provider's word on what changed, even where the values look alike to us. */
function* reportedDiff(step: StepInfo, keys: readonly string[], settings: DiffSettings): Generator<DiffLine> {
  const detailed = Object.entries(step.detailedDiff ?? {}).sort(([left], [right]) => (left < right ? -1 : 1));
  const reported: [PropertyPath, boolean][] =
    detailed.length > 0
      ? detailed.map(([path, { inputDiff }]) => [readPath(path), inputDiff])
      : keys.toSorted().map((key) => [[key], true]);
  for (const [path, inputDiff] of reported) {
    if (isInternalKey(String(path[0]))) continue;
    const [oldInput, oldOutput] = [getAtPath(step.old!.inputs, path), getAtPath(step.old!.outputs, path)];
    const before = inputDiff ? oldInput : (oldOutput ?? oldInput);
    let isEmpty = true;
    for (const line of diffValues(path, before, getAtPath(step.new!.inputs, path), settings)) {
      isEmpty = false;
      yield line;
    }
    if (isEmpty) yield { sign: "~", depth: 0, text: `${pathText(path)}: (changed)${settings.noteFor?.(path) ?? ""}` };
  }
}

function stepDiff(change: ResourceChange, step: StepInfo, settings: DiffSettings): Iterable<DiffLine> {
  const [oldInputs, newInputs] = [step.old?.inputs ?? {}, step.new?.inputs ?? {}];
  if (change.isRefresh && step.old && step.new) {
    const [before, after] = [
      { ...oldInputs, ...step.old.outputs },
      { ...newInputs, ...step.new.outputs },
    ];
    return diffKeys(shownTopLevelKeys(before, after), before, after, settings);
  }
  if (step.old && step.new) return reportedDiff(step, changedKeys(change), settings);
  return diffKeys(shownTopLevelKeys(oldInputs, newInputs), oldInputs, newInputs, settings);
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

/** The property lines of a change. */
export function changeDiff(change: ResourceChange, options: DisplayOptions): DiffLine[] {
  // A replacement that failed at its delete has no new side to say which old values are now secret.
  if (change.op === "same" || (change.op === "replace" && !change.step.new)) return [];
  const step = options.showSecrets ? withSecretsRevealed(change.step) : withSecretsSpread(change.step);
  const lines = stepDiff(change, step, settingsFor(step, options));
  return [...atMost(lines, options.showFullOutput ? Infinity : MOST_LINES_PER_RESOURCE, 0)];
}

/** The differences between two maps. With `withUnchanged`, their equal members too. */
export function mapDiff(
  maps: readonly [before: PropertyMap, after: PropertyMap],
  options: DisplayOptions & { readonly withUnchanged?: boolean },
): DiffLine[] {
  const [before = {}, after = {}] = options.showSecrets ? maps.map(revealed) : spreadSecrets([maps[0]], [maps[1]]);
  const settings = { limits: options.showFullOutput ? FULL : SHORT };
  const keyLines = (key: string): DiffLine[] => {
    const changed = [...atMost(diffKeys([key], before, after, settings), settings.limits.linesPerValue, 0)];
    const value = getProperty(after, key);
    if (changed.length > 0 || !options.withUnchanged || value === undefined) return changed;
    return [...wholeValue(" ", [key], value, settings)];
  };
  return shownKeys(before, after).flatMap(keyLines);
}
