import {
  formatPropertyPath,
  isArchive,
  isAsset,
  isList,
  isMap,
  isOutputValue,
  isResourceReference,
  isSecret,
  isUnknown,
} from "@purlin/protocol/values";
import type { Archive, Asset, PropertyValue } from "@purlin/protocol/values";
import { layOutJson } from "./json-layout.js";
import { MASK } from "./masking.js";
import { printableLine } from "./printable.js";
import { isInternalKey, plural } from "./wording.js";

/** How much of a value is shown. */
export interface Limits {
  readonly characters: number;
  readonly linesPerValue: number;
  /** For a value with text that is laid out by line, such as a policy. With 0, text stays in quotes on one line. */
  readonly linesPerText: number;
}

export const SHORT: Limits = { characters: 160, linesPerValue: 40, linesPerText: 1000 };
export const FULL: Limits = { characters: Infinity, linesPerValue: Infinity, linesPerText: Infinity };

/** Longer text is neither laid out nor compared by line. */
export const LARGEST_TEXT = 2_000_000;

const SHORT_HASH = 7;
const WIDEST_INLINE = 72;

/** At most `limit` characters, starting at `from`, with an ellipsis wherever text is left out. */
export function excerpt(text: string, limit: number, from = 0): string {
  const end = from + limit;
  return `${from > 0 ? "…" : ""}${text.slice(from, end)}${end < text.length ? "…" : ""}`;
}

export function quoted(text: string, limit: number, from = 0): string {
  const shown = printableLine(JSON.stringify(excerpt(text, limit, from)));
  return text.length > limit ? `${shown} (${plural(text.length, "character")})` : shown;
}

export function hasLines(text: string): boolean {
  return text.trimEnd().includes("\n");
}

/** One line of a text, made safe to print. */
export function textLine(line: string, limit: number, from = 0): string {
  return printableLine(excerpt(line, limit, from).replaceAll("\t", "    "));
}

/** The text of a value that is easier to read by line: one that has lines, or is JSON that is long or would be full of escapes. */
export function laidOutText(value: PropertyValue, { linesPerText }: Limits): string | undefined {
  const text = isAsset(value) ? value.text : value;
  if (typeof text !== "string" || linesPerText === 0 || text.length > LARGEST_TEXT) return undefined;
  const isHardInline = text.length > WIDEST_INLINE || text.includes('"');
  const json = isHardInline ? layOutJson(text) : undefined;
  return json ?? (hasLines(text) ? text : undefined);
}

function* textLines(text: string, { characters }: Limits): Generator<string> {
  yield "|";
  for (const line of text.replace(/\r?\n$/, "").split(/\r?\n/)) yield `  ${textLine(line, characters)}`;
}

function assetText(value: Asset | Archive): string {
  const source = value.path ?? value.uri;
  const parts = [source && quoted(source, SHORT.characters), value.hash?.slice(0, SHORT_HASH)];
  return `${isAsset(value) ? "asset" : "archive"}(${printableLine(parts.filter(Boolean).join(", "))})`;
}

/** The members of a map that are worth showing, sorted, since state does not keep their order. */
export function shownKeys(...maps: readonly Readonly<Record<string, unknown>>[]): string[] {
  const keys = new Set(maps.flatMap((map) => Object.keys(map)));
  return [...keys].filter((key) => key !== "__defaults").sort();
}

export function shownTopLevelKeys(...maps: readonly Readonly<Record<string, unknown>>[]): string[] {
  return shownKeys(...maps).filter((key) => !isInternalKey(key));
}

function keyText(key: string): string {
  return formatPropertyPath([key]) === key ? key : quoted(key, SHORT.characters);
}

function* containerLines(value: PropertyValue, limits: Limits): Generator<string> {
  const members: [string, PropertyValue][] = [];
  if (isList(value)) for (const item of value) members.push(["", item]);
  else if (isMap(value)) for (const key of shownKeys(value)) members.push([`${keyText(key)}: `, value[key]!]);
  const [open, close] = isList(value) ? ["[", "]"] : ["{", "}"];
  const isFlat = (member: PropertyValue): boolean => !isList(member) && !isMap(member) && !laidOutText(member, limits);
  if (members.length <= WIDEST_INLINE / 3 && members.every(([, member]) => isFlat(member))) {
    const inline = members.map(([label, member]) => label + [...valueLines(member, limits)].join("")).join(", ");
    const padding = isList(value) || inline === "" ? "" : " ";
    if (inline.length <= WIDEST_INLINE) return yield `${open}${padding}${inline}${padding}${close}`;
  }
  yield open;
  for (const [label, member] of members) {
    let prefix = `  ${label}`;
    for (const line of valueLines(member, limits)) {
      yield prefix + line;
      prefix = "  ";
    }
  }
  yield close;
}

/** A value as safe lines of text, made as they are read, so that a huge one costs only what is shown. */
export function* valueLines(value: PropertyValue, limits: Limits): Generator<string> {
  const text = laidOutText(value, limits);
  if (text !== undefined) yield* textLines(text, limits);
  else if (isSecret(value) || (isOutputValue(value) && value.secret)) yield MASK;
  else if (isOutputValue(value)) yield* valueLines(value.value, limits);
  else if (isUnknown(value)) yield "[unknown]";
  else if (isAsset(value) || isArchive(value)) yield assetText(value);
  else if (isResourceReference(value)) yield printableLine(value.urn);
  else if (typeof value === "string") yield quoted(value, limits.characters);
  else if (value === null || typeof value !== "object") yield String(value);
  else yield* containerLines(value, limits);
}
