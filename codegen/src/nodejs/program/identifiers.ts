import { isAsciiIdentifier } from "../identifiers.js";

const RESERVED = `
  arguments await break case catch class const continue debugger default delete do else enum eval export exports
  extends false finally for function if implements import in instanceof interface let module new null package private
  process protected public require return static super switch this throw true try typeof undefined var void while with
  yield console global globalThis Infinity JSON NaN Object Promise`;

/** `2nd shelf` becomes `_2ndShelf`. */
export function toIdentifier(text: string): string {
  if (isAsciiIdentifier(text)) return text;
  const plain = text.normalize("NFKD").replace(/\p{Mark}/gu, "");
  const [first = "resource", ...rest] = plain.split(/[^A-Za-z\d]+/).filter(Boolean);
  const joined = first + rest.map((word) => word[0]!.toUpperCase() + word.slice(1)).join("");
  return isAsciiIdentifier(joined) ? joined : `_${joined}`;
}

/** Hands out legal names that differ from each other. */
export class Identifiers {
  readonly #taken: Set<string>;
  readonly #nextSuffix = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set([...RESERVED.trim().split(/\s+/), ...taken]);
  }

  claim(wish: string): string {
    const base = toIdentifier(wish);
    let name = base;
    while (this.#taken.has(name)) {
      const suffix = this.#nextSuffix.get(base) ?? 2;
      this.#nextSuffix.set(base, suffix + 1);
      name = `${base}${suffix}`;
    }
    this.#taken.add(name);
    return name;
  }
}
