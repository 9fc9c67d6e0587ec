// Go's names and literals.
import { upperFirst } from "../text/letter-case.js";

const KEYWORDS = `break case chan const continue default defer else fallthrough for func go goto if import interface map
  package range return select struct switch type var`.split(/\s+/);

const PREDECLARED =
  `any append bool byte cap clear close comparable complex complex64 complex128 copy delete error false
  float32 float64 imag int int8 int16 int32 int64 iota len make max min new nil panic print println real recover rune
  string true uint uint8 uint16 uint32 uint64 uintptr`.split(/\s+/);

/** What no variable and no import may be called. */
export const RESERVED_WORDS: readonly string[] = [...KEYWORDS, ...PREDECLARED, "_", "init", "main"];

const DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
const NEEDS_NO_ESCAPE = /^[\w :./@-]*$/;

function legalCharacters(text: string): string {
  return text.replace(/[^\p{L}\p{Nd}_]/gu, "_");
}

function title(text: string): string {
  return upperFirst(text.replace(/^\$+/, "")).replace(/-+(.?)/gu, (_, next: string) => upperFirst(next));
}

/** Pulumi's rule. A name that would stay private gets an `X`, since the runtime reads only exported fields. */
export function exportedName(text: string): string {
  if (/^[a-zA-Z]\w*$/.test(text)) return upperFirst(text);
  const name = legalCharacters(title(text));
  return /^\p{Lu}/u.test(name) ? name : `X${name}`;
}

export function privateName(exported: string): string {
  return exported.charAt(0).toLowerCase().charAt(0) + exported.slice(1);
}

export function packageIdentifier(folderName: string): string {
  const name = folderName.replaceAll("-", "").replace(/\W/g, "_");
  if (!/^_*[a-zA-Z]/.test(name)) return `x${name}`;
  return KEYWORDS.includes(name) || name === "main" || name === "init" ? `${name}_` : name;
}

/** What follows the enum's name in that of one of its constants, by Pulumi's rule. */
export function constantSuffix(written: string): string {
  if (written === "") return "Empty";
  if (written === "*") return "Asterisk";
  if (/^\d$/.test(written)) return DIGITS[Number(written)]!;
  const words = upperFirst(written.replace(/-$/, "")).replace(/-+(.?)/gu, (_, next: string) => `_${upperFirst(next)}`);
  const name = legalCharacters(written.startsWith("$") ? title(written) : words);
  const isSetOff = name.includes("_") || /^\p{Nd}/u.test(name);
  return (isSetOff ? `_${name}` : name).replace(/_+/g, "_");
}

export function stringLiteral(text: string): string {
  if (NEEDS_NO_ESCAPE.test(text)) return `"${text}"`;
  // Go has no escape for half of a surrogate pair.
  return JSON.stringify(text.replace(/\p{Cs}/gu, "\ufffd")).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]/g,
    (char) => {
      return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
    },
  );
}

export function scalarLiteral(value: string | number | boolean): string {
  return typeof value === "string" ? stringLiteral(value) : String(value);
}

export function structTag(wireName: string): string {
  const tag = `pulumi:${stringLiteral(wireName)}`;
  return tag.includes("`") ? stringLiteral(tag) : `\`${tag}\``;
}
