// The texts that a secret consists of, and how sure it is that a copy of one is no coincidence.
import {
  containsSecret,
  isArchive,
  isAsset,
  isList,
  isMap,
  isOutputValue,
  isResourceReference,
  isSecret,
  makeSecret,
  MAX_VALUE_DEPTH,
} from "../values/index.js";
import type { PropertyMap, PropertyValue } from "../values/index.js";
import type { Span } from "@purlin/support";
import { looksOrdinary, membersIn } from "./members.js";

export const MASK = "[secret]";
/** A dynamic provider's source, whose lines belong in stack traces, and a Terraform provider's notes on its state. */
const BOOKKEEPING = new Set(["__provider", "__meta"]);
const COMMON_WORDS = new Set(["true", "false", "null", "undefined", MASK]);
const SHORTEST_SECRET = 3;
const SHORTEST_PART = 5;
const SHORTEST_DISTINCTIVE = 10;
const SHORTEST_DISTINCTIVE_WORD = 16;

/** A secret's own text, or a part of it: a member, a key or a line. */
export interface SecretText {
  readonly text: string;
  readonly isWhole: boolean;
  /** The key that a member has. */
  readonly key?: string;
}

/** Too long and too odd to be an ordinary word, name or number. */
export function isDistinctive(text: string): boolean {
  return text.length >= (/^[a-z]*$/i.test(text) ? SHORTEST_DISTINCTIVE_WORD : SHORTEST_DISTINCTIVE);
}

/** Whether a key looks like `password`, `private_key_id` or `tls.crt`, and not like data. */
export function isFieldName(key: string): boolean {
  return /^[a-z_]{0,24}$|^.{0,7}$/i.test(key);
}

/** The values that are marked as secret, at any depth. */
export function secretsIn(value: PropertyValue): PropertyValue[] {
  if (typeof value !== "object" || !containsSecret(value)) return [];
  if (isSecret(value)) return [value.value, ...secretsIn(value.value)];
  if (isOutputValue(value)) return secretsIn(value.secret ? makeSecret(value.value) : value.value);
  if (isList(value)) return value.flatMap(secretsIn);
  return Object.entries(value as PropertyMap).flatMap(([key, member]) => {
    return BOOKKEEPING.has(key) ? [] : secretsIn(member);
  });
}

/** The texts that a value shows or stores by itself, leaving out those of its members. */
export function ownTexts(value: PropertyValue): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (isResourceReference(value)) return typeof value.id === "string" ? [value.id] : [];
  if (isAsset(value)) return [value.text, value.path, value.uri].filter((text) => text !== undefined);
  if (!isArchive(value)) return [];
  const members = Object.entries(value.assets ?? {}).flatMap(([name, member]) => [name, ...ownTexts(member)]);
  return [value.path, value.uri, ...members].filter((text) => text !== undefined);
}

/** Those that are secret if the value is. The names and paths of files are not: other archives have the same. */
export function contentTexts(value: PropertyValue): string[] {
  if (isAsset(value)) return [value.text, value.uri].filter((text) => text !== undefined);
  if (!isArchive(value)) return ownTexts(value);
  return [value.uri, ...Object.values(value.assets ?? {}).flatMap(contentTexts)].filter((text) => text !== undefined);
}

function parsedJson(text: string): PropertyValue {
  if (!/^\s*["[{]/.test(text)) return null;
  try {
    return JSON.parse(text) as PropertyValue;
  } catch {
    return null;
  }
}

function isSearchable({ text, isWhole }: SecretText): boolean {
  return text.length >= (isWhole ? SHORTEST_SECRET : SHORTEST_PART) && !COMMON_WORDS.has(text.toLowerCase());
}

function secretMembersIn(text: string): SecretText[] {
  const members = membersIn(text).filter((it) => it.isSure || (isDistinctive(it.text) && !looksOrdinary(it)));
  return members.map(({ key, text: member }) => ({ key, text: member, isWhole: false }));
}

function collect(value: PropertyValue, place: Omit<SecretText, "text">, depth: number, found: SecretText[]): void {
  if (depth > MAX_VALUE_DEPTH) return;
  if (isSecret(value) || isOutputValue(value)) return collect(value.value, place, depth + 1, found);
  if (isList(value)) for (const item of value) collect(item, { isWhole: false }, depth + 1, found);
  for (const [key, member] of isMap(value) ? Object.entries(value) : []) {
    if (BOOKKEEPING.has(key)) continue;
    if (!isFieldName(key)) found.push({ text: key, isWhole: false });
    collect(member, { isWhole: false, key }, depth + 1, found);
  }
  for (const text of contentTexts(value)) {
    const trimmed = text.trim();
    found.push({ ...place, text });
    if (trimmed !== text) found.push({ ...place, text: trimmed });
    const json = parsedJson(text);
    if (json !== null) collect(json, { isWhole: false }, depth + 1, found);
    else for (const member of secretMembersIn(text)) found.push(member);
  }
}

/** A secret's text, and the members and keys of it or of the JSON, URL or settings that it holds. Ordinary field names are left out. */
export function textsOf(secret: PropertyValue): SecretText[] {
  const found: SecretText[] = [];
  collect(secret, { isWhole: true }, 0, found);
  return found.filter(isSearchable);
}

/** Nothing for a text of one line. */
export function linesOf(text: string): string[] {
  const lines = text.includes("\n") ? text.split("\n").map((line) => line.trim()) : [];
  return lines.filter((line) => isSearchable({ text: line, isWhole: false }));
}

export function maskSpans(text: string, spans: readonly Span[]): string {
  let masked = "";
  let shownUpTo = 0;
  for (const { start, end } of spans.toSorted((left, right) => left.start - right.start)) {
    // A secret that overlaps the one before only widens its mask.
    if (start >= shownUpTo) masked += text.slice(shownUpTo, start) + MASK;
    shownUpTo = Math.max(shownUpTo, end);
  }
  return masked + text.slice(shownUpTo);
}
