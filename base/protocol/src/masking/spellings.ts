// The ways in which programs and providers write a text that they quote.
import { inspect } from "node:util";
import type { TextIndex } from "@purlin/support";

const NEEDS_NO_ESCAPE = /^[\w.-]*$/;
const ESCAPED_BY_INSPECT = /['\\\p{Cc}\p{Cs}]/u;
/** Shorter base64 turns up by chance in other base64. */
const SHORTEST_BASE64 = 8;

function asJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function withUnicodeEscapes(json: string, escaped: RegExp): string {
  return json.replace(escaped, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** `inspect` chooses its quotes by what the whole string holds, so a single quote may or may not be escaped. */
function asInspected(text: string): string[] {
  if (!ESCAPED_BY_INSPECT.test(text)) return [];
  const inspected = (value: string): string => inspect(value, { breakLength: Infinity, maxStringLength: null });
  return [inspected(text).slice(1, -1), inspected(`${text}"\``).slice(1, -3)];
}

const GO_ESCAPES: Readonly<Record<string, string>> = {
  "\x07": "\\a",
  "\b": "\\b",
  "\t": "\\t",
  "\n": "\\n",
  "\v": "\\v",
  "\f": "\\f",
  "\r": "\\r",
  '"': '\\"',
  "\\": "\\\\",
};

function escapeAsGo(character: string): string {
  const hex = character.codePointAt(0)!.toString(16);
  if (character < "\x80") return GO_ESCAPES[character] ?? `\\x${hex.padStart(2, "0")}`;
  return character.length === 1 ? `\\u${hex.padStart(4, "0")}` : `\\U${hex.padStart(8, "0")}`;
}

function escaped(text: string): string[] {
  if (NEEDS_NO_ESCAPE.test(text)) return [];
  const json = asJson(text);
  // A lone surrogate would make percent-encoding throw.
  const wellFormed = Buffer.from(text).toString();
  return [
    json,
    asJson(json),
    // As Go writes JSON, and as Python does.
    withUnicodeEscapes(json, /[<>&\u2028\u2029]/g),
    withUnicodeEscapes(json, /[\u0080-\uffff]/g),
    // As Go's `%q` quotes it.
    text.replace(/["\\\p{C}]|[^ \P{Z}]/gu, escapeAsGo),
    ...asInspected(text),
    encodeURIComponent(wellFormed),
    encodeURI(wellFormed),
    Object.assign(new URL("https://host"), { password: wellFormed }).password,
    new URLSearchParams({ "": wellFormed }).toString().slice(1),
    // Inside single quotes, in a shell and in SQL or YAML.
    text.replaceAll("'", "'\\''"),
    text.replaceAll("'", "''"),
  ];
}

/** Alone, and inside a longer text, where the characters at its edges depend on its neighbours. */
function asBase64(text: string): string[] {
  const bytes = Buffer.from(text);
  const inside = [0, 1, 2].map((skipped) => {
    const wholeGroups = Math.floor((bytes.length - skipped) / 3);
    return bytes.toString("base64", skipped, skipped + wholeGroups * 3);
  });
  const forms = [bytes.toString("base64"), ...inside].filter((form) => form.length >= SHORTEST_BASE64);
  return [...forms, ...forms.map((form) => form.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""))];
}

export function spellingsOf(text: string): Set<string> {
  // Terraform providers normalize every string.
  const plain = [...new Set([text, text.normalize("NFC")])];
  const encoded = [...new Set([text, asJson(text)])].flatMap(asBase64);
  return new Set([...plain, ...plain.flatMap(escaped), ...encoded]);
}

export function addSpellings(index: TextIndex, text: string): void {
  if (index.has(text)) return;
  for (const spelling of spellingsOf(text)) index.add(spelling);
}
