import type { EnumType, EnumValue } from "@purlin/schema";
import { NameScope } from "../text/name-scope.js";

const DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];

const SYMBOLS: Record<string, string> = {
  "<": "LessThan",
  ">": "GreaterThan",
  "=": "Equal",
  "!": "Not",
  "*": "Asterisk",
  "+": "Plus",
  "-": "Minus",
  "/": "Slash",
  ".": "Dot",
  ",": "Comma",
  ":": "Colon",
  ";": "Semicolon",
  "|": "Pipe",
  "&": "And",
  "~": "Tilde",
  "%": "Percent",
  "#": "Hash",
  "@": "At",
  "?": "Question",
  "^": "Caret",
  " ": "Space",
};

function hasNameCharacter(text: string): boolean {
  // The second pattern is slow to compile, and seldom reached.
  return /[\w$]/.test(text) || /[\p{L}\p{N}]/u.test(text);
}

function textOf({ name, value }: EnumValue): string {
  return name ?? String(value);
}

/** The word that Pulumi's generators put for a star or a single digit. */
export function wordForShortName(text: string): string | undefined {
  if (text === "*") return "Asterisk";
  return /^\d$/.test(text) ? DIGITS[Number(text)] : undefined;
}

export interface MemberSpelling {
  /** The name that the member has in a package made by Pulumi. */
  published(text: string): string;
  /** The name for words such as `LessThanEqual`. */
  spelled(words: string): string;
}

function spelledOut(text: string): string {
  const words = Array.from(text, (char) => SYMBOLS[char] ?? `U${char.codePointAt(0)!.toString(16).toUpperCase()}`);
  return words.join("") || "Empty";
}

/** One name for each of `values`. Where Pulumi's would fail or clash, symbols are spelled out or a suffix is added. */
export function enumMemberNames({ values }: EnumType, spelling: MemberSpelling): string[] {
  const texts = values.map(textOf);
  const published = texts.map((text) => spelling.published(text));
  const counts = new Map<string, number>();
  for (const name of published) counts.set(name, (counts.get(name) ?? 0) + 1);
  const scope = new NameScope();
  const kept = published.map((name, index) => {
    const text = texts[index]!;
    const isSymbols = !hasNameCharacter(text) && text !== "*";
    const isUnusable = isSymbols && (text.length < 2 || counts.get(name)! > 1);
    return isUnusable || scope.has(name) ? undefined : scope.claim(name);
  });
  return kept.map((name, index) => {
    const text = texts[index]!;
    return name ?? scope.claim(hasNameCharacter(text) ? published[index]! : spelling.spelled(spelledOut(text)));
  });
}
