import {
  formatPropertyPath,
  getProperty,
  isAsset,
  isList,
  isMap,
  pathContains,
  valuesEqual,
} from "@purlin/protocol/values";
import type { PropertyPath, PropertyValue } from "@purlin/protocol/values";
import { shorten } from "@purlin/support";
import { atMost, type DiffLine } from "./diff-lines.js";
import { printableLine } from "./printable.js";
import { diffByLine, loadDiff, MOST_EDITS, windowStart } from "./text-diff.js";
import { type Limits, quoted, SHORT, shownKeys, valueLines } from "./value-text.js";

type MaybeValue = PropertyValue | undefined;

export interface DiffSettings {
  readonly limits: Limits;
  /** Follows the first line of each difference. */
  readonly noteFor?: (path: PropertyPath) => string;
  /** The paths of the resource's `hideDiffs`. */
  readonly hidden?: readonly PropertyPath[];
}

export function pathText(path: PropertyPath): string {
  return printableLine(shorten(formatPropertyPath(path), SHORT.characters));
}

/** A whole value under its path. */
export function wholeValue(
  sign: DiffLine["sign"],
  path: PropertyPath,
  value: PropertyValue,
  { limits, noteFor }: DiffSettings,
): Iterable<DiffLine> {
  function* lines(): Generator<DiffLine> {
    let isFirst = true;
    for (const line of valueLines(value, limits)) {
      yield { sign, depth: 0, text: isFirst ? `${pathText(path)}: ${line}${noteFor?.(path) ?? ""}` : line };
      isFirst = false;
    }
  }
  return atMost(lines(), limits.linesPerValue, 0);
}

function* diffStrings(path: PropertyPath, before: string, after: string, settings: DiffSettings): Generator<DiffLine> {
  const { limits } = settings;
  const note = settings.noteFor?.(path) ?? "";
  const byLine = diffByLine(before, after, 1, limits);
  if (byLine) {
    yield { sign: "~", depth: 0, text: `${pathText(path)}:${note}` };
    yield* atMost(byLine, limits.linesPerValue, 1);
  } else {
    const start = windowStart(before, after, limits.characters);
    const [oldText, newText] = [before, after].map((text) => quoted(text, limits.characters, start));
    yield { sign: "~", depth: 0, text: `${pathText(path)}: ${oldText} => ${newText}${note}` };
  }
}

/** Pairs up the items of two lists, so that an insertion does not show as a change to all that follow. */
function* pairItems(
  before: readonly PropertyValue[],
  after: readonly PropertyValue[],
): Generator<[index: number, before: MaybeValue, after: MaybeValue]> {
  const options = { comparator: valuesEqual, maxEditLength: MOST_EDITS };
  const runs = before.length === after.length ? undefined : loadDiff().diffArrays([...before], [...after], options);
  if (!runs) {
    for (let index = 0; index < Math.max(before.length, after.length); index++) {
      yield [index, before[index], after[index]];
    }
    return;
  }
  let [oldIndex, newIndex] = [0, 0];
  for (const { added, removed, value: items } of runs) {
    for (const item of items) {
      if (added) yield [newIndex, undefined, item];
      if (removed) yield [oldIndex, item, undefined];
      if (!added) oldIndex++;
      if (!removed) newIndex++;
    }
  }
}

function soleLine(value: PropertyValue, limits: Limits): string | undefined {
  const [first, second] = valueLines(value, limits);
  return second === undefined ? first : undefined;
}

function* diffUnlike(
  path: PropertyPath,
  before: PropertyValue,
  after: PropertyValue,
  settings: DiffSettings,
): Generator<DiffLine> {
  const [oldText, newText] = [soleLine(before, settings.limits), soleLine(after, settings.limits)];
  if (oldText !== undefined && newText !== undefined) {
    yield { sign: "~", depth: 0, text: `${pathText(path)}: ${oldText} => ${newText}${settings.noteFor?.(path) ?? ""}` };
  } else {
    yield* wholeValue("-", path, before, { limits: settings.limits });
    yield* wholeValue("+", path, after, settings);
  }
}

/** The differences between two values, each under its whole path. Nothing inside a secret is looked at. */
export function* diffValues(
  path: PropertyPath,
  before: MaybeValue,
  after: MaybeValue,
  settings: DiffSettings,
): Generator<DiffLine> {
  if (valuesEqual(before, after)) return;
  const goesDeeper = (isMap(before) && isMap(after)) || (isList(before) && isList(after));
  const hides = (pattern: PropertyPath): boolean => {
    return pathContains(pattern, path) || (!goesDeeper && pathContains(pattern.slice(0, path.length), path));
  };
  if (settings.hidden?.some(hides)) {
    yield { sign: "~", depth: 0, text: `${pathText(path)}: (hidden by hideDiffs)${settings.noteFor?.(path) ?? ""}` };
  } else if (before == null) {
    yield* wholeValue("+", path, after ?? null, settings);
  } else if (after == null) {
    yield* wholeValue("-", path, before, settings);
  } else if (isMap(before) && isMap(after)) {
    for (const key of shownKeys(before, after)) {
      yield* diffValues([...path, key], getProperty(before, key), getProperty(after, key), settings);
    }
  } else if (isList(before) && isList(after)) {
    for (const [index, oldItem, newItem] of pairItems(before, after)) {
      yield* diffValues([...path, index], oldItem, newItem, settings);
    }
  } else if (typeof before === "string" && typeof after === "string") {
    yield* diffStrings(path, before, after, settings);
  } else if (isAsset(before) && isAsset(after) && before.text !== undefined && after.text !== undefined) {
    yield* diffStrings(path, before.text, after.text, settings);
  } else {
    yield* diffUnlike(path, before, after, settings);
  }
}
