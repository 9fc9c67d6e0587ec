import {
  formatPropertyPath,
  getProperty,
  isAsset,
  isList,
  isMap,
  pathContains,
  someValue,
  valuesEqual,
} from "@purlin/protocol/values";
import type { PropertyPath, PropertyValue } from "@purlin/protocol/values";
import { shorten } from "@purlin/support";
import { atMost, type DiffLine } from "./diff-lines.js";
import { isEmpty, type Pair, pairListItems, pairSetMembers } from "./pair-items.js";
import { printableLine } from "./printable.js";
import { diffByLine, windowStart } from "./text-diff.js";
import { laidOutText, type Limits, quoted, SHORT, shownKeys, valueLines } from "./value-text.js";

type MaybeValue = PropertyValue | undefined;

export interface DiffSettings {
  readonly limits: Limits;
  /** Follows the first line of each difference. */
  readonly noteFor?: (path: PropertyPath) => string;
  /** The paths of the resource's `hideDiffs`. */
  readonly hidden?: readonly PropertyPath[];
  /** The lists whose order means nothing. */
  readonly sets?: readonly PropertyPath[];
  /** A property that is empty on one side and absent on the other is no difference. */
  readonly ignoresEmpty?: boolean;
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
  const hasText = someValue(value, (member) => laidOutText(member, limits) !== undefined);
  return atMost(lines(), hasText ? limits.linesPerText : limits.linesPerValue, 0);
}

function* diffStrings(path: PropertyPath, before: string, after: string, settings: DiffSettings): Generator<DiffLine> {
  const { limits } = settings;
  const note = settings.noteFor?.(path) ?? "";
  const byLine = diffByLine(before, after, 1, limits);
  if (byLine) {
    yield { sign: "~", depth: 0, text: `${pathText(path)}:${note}` };
    yield* atMost(byLine, Math.max(limits.linesPerText, limits.linesPerValue), 1);
  } else {
    const start = windowStart(before, after, limits.characters);
    const [oldText, newText] = [before, after].map((text) => quoted(text, limits.characters, start));
    yield { sign: "~", depth: 0, text: `${pathText(path)}: ${oldText} => ${newText}${note}` };
  }
}

function pairItems(
  path: PropertyPath,
  before: readonly PropertyValue[],
  after: readonly PropertyValue[],
  { sets = [] }: DiffSettings,
): Iterable<Pair> {
  const isSet = (inner: PropertyPath): boolean => {
    const whole = [...path, ...inner];
    return sets.some((pattern) => pattern.length === whole.length && pathContains(pattern, whole));
  };
  return isSet([]) ? pairSetMembers(before, after, isSet) : pairListItems(before, after);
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
  const isEmptyOrAbsent = (before == null || after == null) && isEmpty(before) && isEmpty(after);
  if (settings.ignoresEmpty && isEmptyOrAbsent && typeof path.at(-1) === "string") return;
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
    for (const [index, oldItem, newItem] of pairItems(path, before, after, settings)) {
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
