/** From `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Shorter text turns up by chance everywhere, and hiding it there would give it away. */
const SHORTEST = 3;
/** A shorter text is found only as a whole word: `admin` in `db://admin@host`, and not in `administrator`. */
const SHORTEST_INSIDE_A_WORD = 6;
/** The filter's key holds this many bits of each of a text's first three characters. */
const FILTER_BITS = 4;
const FILTER_SIZE = 1 << (FILTER_BITS * SHORTEST);
const [STARTS_SHORT, STARTS_LONG] = [1, 2];
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

export function hashOfSpan(text: string, start: number, length: number): number {
  let hash = 0;
  for (let index = start; index < start + length; index++)
    hash = (Math.imul(hash, 131) + text.charCodeAt(index)) & 0xfffffff;
  return hash;
}

function rollKey(key: number, text: string, index: number): number {
  return ((key << FILTER_BITS) ^ text.charCodeAt(index)) & (FILTER_SIZE - 1);
}

/** The key of the characters before the last of the three that begin at `start`. */
function openKey(text: string, start: number): number {
  return rollKey(rollKey(0, text, start), text, start + 1);
}

function splitsWord(text: string, at: number): boolean {
  return WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at));
}

/** Finds any of many texts in one pass. It grows between searches, which rules out a compiled automaton. */
export class TextIndex {
  readonly #texts = new Set<string>();
  /** Which kinds of text begin with three characters. Most places in a text are ruled out by this alone. */
  #mayStart: Uint8Array | undefined;
  readonly #lengthsByStart = new Map<number, Set<number>>();

  get isEmpty(): boolean {
    return this.#texts.size === 0;
  }

  get size(): number {
    return this.#texts.size;
  }

  add(text: string): void {
    if (text.length < SHORTEST) return;
    this.#texts.add(text);
    this.#mayStart ??= new Uint8Array(FILTER_SIZE);
    const isShort = text.length < SHORTEST_INSIDE_A_WORD;
    this.#mayStart[rollKey(openKey(text, 0), text, SHORTEST - 1)]! |= isShort ? STARTS_SHORT : STARTS_LONG;
    if (isShort) return;
    const hash = hashOfSpan(text, 0, SHORTEST_INSIDE_A_WORD);
    this.#lengthsByStart.set(hash, (this.#lengthsByStart.get(hash) ?? new Set<number>()).add(text.length));
  }

  has(text: string): boolean {
    return this.#texts.has(text);
  }

  occursIn(text: string): boolean {
    return this.#next(text, 0) !== undefined;
  }

  /** The longest match at each place that has one, in order. They may overlap. */
  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    for (let span = this.#next(text, 0); span; span = this.#next(text, span.start + 1)) spans.push(span);
    return spans;
  }

  #next(text: string, from: number): Span | undefined {
    const mayStart = this.#mayStart;
    if (!mayStart) return undefined;
    let key = openKey(text, from);
    for (let start = from; start + SHORTEST <= text.length; start++) {
      key = rollKey(key, text, start + SHORTEST - 1);
      const kinds = mayStart[key]!;
      if (kinds === 0) continue;
      let length = kinds & STARTS_LONG ? this.#longestAt(text, start) : 0;
      if (length === 0 && kinds & STARTS_SHORT) length = this.#wordAt(text, start);
      if (length > 0) return { start, end: start + length };
    }
    return undefined;
  }

  #longestAt(text: string, start: number): number {
    if (start + SHORTEST_INSIDE_A_WORD > text.length) return 0;
    let longest = 0;
    for (const length of this.#lengthsByStart.get(hashOfSpan(text, start, SHORTEST_INSIDE_A_WORD)) ?? []) {
      const fits = length > longest && start + length <= text.length;
      if (fits && this.#texts.has(text.slice(start, start + length))) longest = length;
    }
    return longest;
  }

  #wordAt(text: string, start: number): number {
    if (splitsWord(text, start)) return 0;
    for (let end = Math.min(start + SHORTEST_INSIDE_A_WORD - 1, text.length); end >= start + SHORTEST; end--) {
      if (!splitsWord(text, end) && this.#texts.has(text.slice(start, end))) return end - start;
    }
    return 0;
  }
}
