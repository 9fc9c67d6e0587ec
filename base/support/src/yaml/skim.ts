// Refuses a large file that is past a limit, before the library spends seconds on its way to the place.
// It never counts too much: in doubt it passes over text, and leaves the exact count to the reader.
import type { YamlSource } from "./source.js";
import { Tally, type Size } from "./tally.js";

const BLANK = /[ \t\r\n]|^$/;
const LINE_END = /\n/g;
const NAME_END = /[\s,[\]{}]/g;
const PLAIN_END = /:(?![^ \t\r\n])|[ \t]#|\n/g;
const PLAIN_END_IN_BRACKETS = /[,[\]{}]|:(?![^ \t\r\n,[\]{}])|[ \t\n]#/g;
const NOT_BLANK = /[^ \t\r\n]/g;
/** What may be written in a scalar and not be part of its value. */
const MARKUP = /^[|>].*|\\.{0,9}|#.*|[\s'"]/g;
const SHORTEST_WEIGHED = 32;
/** With the blanks after it. A key that has more of them is taken for a merge, which counts least. */
const LONGEST_MERGE_KEY = 8;

class Skimmer {
  readonly #text: string;
  readonly #tally: Tally;
  #offset = 0;
  #lineStart = 0;
  /** Where the node starts that a colon would turn into a key. */
  #keyColumn: number | undefined;
  /** One that waits for its value. A map takes it only from an earlier line, as else it is the first key's. */
  #anchor: Size | undefined;
  #anchorOffset = 0;
  /** The first character of the token before. */
  #previous = "\n";

  constructor(source: YamlSource) {
    this.#text = source.text;
    this.#tally = new Tally(source);
  }

  run(): void {
    while (this.#offset < this.#text.length) {
      const character = this.#text[this.#offset]!;
      if (character === " " || character === "\t" || character === "\r") this.#offset++;
      else if (character === "#") this.#skipTo(LINE_END);
      else if (this.#isInBrackets()) this.#readInBrackets(character);
      else this.#readInBlock(character);
    }
  }

  #isInBrackets(): boolean {
    const { innermost } = this.#tally;
    return innermost !== undefined && innermost.column === undefined;
  }

  #isBlankAt(offset: number): boolean {
    return BLANK.test(this.#text.charAt(offset));
  }

  #find(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.exec(this.#text)?.index ?? this.#text.length;
  }

  #skipTo(end: RegExp): void {
    this.#offset = this.#find(end, this.#offset + 1);
  }

  #readInBlock(character: string): void {
    const column = this.#offset - this.#lineStart;
    const startsLine = this.#previous === "\n";
    this.#previous = character;
    if (character === "\n") {
      this.#lineStart = ++this.#offset;
      this.#keyColumn = undefined;
      return;
    }
    if (column === 0 && this.#text.startsWith("---", this.#offset) && this.#isBlankAt(this.#offset + 3)) {
      this.#offset = this.#tally.isEmpty ? this.#offset + 3 : Infinity;
      return;
    }
    const isIndicator = "-?:".includes(character) && this.#isBlankAt(this.#offset + 1);
    if (startsLine) this.#closeBlocks(column, isIndicator && character === "-");
    if (isIndicator) return this.#readIndicator(character, column);
    this.#keyColumn ??= column;
    if (!this.#readMarkedNode(character)) this.#readUnquoted(character === "|" || character === ">");
  }

  #closeBlocks(column: number, isItem: boolean): void {
    for (let block = this.#tally.innermost; block; block = this.#tally.innermost) {
      const goesOn = block.column! < column || (block.column === column && (isItem || !block.isList));
      if (goesOn) return;
      this.#tally.close();
      this.#anchor = undefined;
    }
  }

  #readIndicator(character: string, ownColumn: number): void {
    const [column, isList] = [this.#keyColumn ?? ownColumn, character === "-"];
    const { innermost } = this.#tally;
    const anchor = this.#anchorOffset < this.#lineStart ? this.#anchor : undefined;
    if (innermost?.column !== column || innermost.isList !== isList) this.#tally.open({ column, isList }, anchor);
    if (character === ":") this.#noteKey();
    if (character !== "?") this.#tally.add(1, 0, this.#offset);
    this.#anchor = this.#keyColumn = undefined;
    this.#offset++;
  }

  #noteKey(): void {
    const before = this.#text.slice(Math.max(0, this.#offset - LONGEST_MERGE_KEY), this.#offset);
    this.#tally.noteKey(this.#text[this.#offset] === ":" && /<['"]?\s*$|^['"]?\s*$/.test(before));
  }

  /** A plain or a block scalar. Unless it is a key, it goes on while lines are indented past its parent. */
  #readUnquoted(isBlock: boolean): void {
    const start = this.#offset;
    this.#skipTo(isBlock ? LINE_END : PLAIN_END);
    if (this.#text[this.#offset] === ":") return;
    const parentColumn = this.#tally.innermost?.column ?? -1;
    for (let next = this.#offset; next < this.#text.length;) {
      this.#offset = this.#find(LINE_END, next);
      next = this.#find(NOT_BLANK, this.#offset);
      const column = next - this.#text.lastIndexOf("\n", next) - 1;
      if (column <= parentColumn) break;
    }
    this.#weighScalar(start);
  }

  #readInBrackets(character: string): void {
    if (character === "\n") return void this.#offset++;
    const previous = this.#previous;
    this.#previous = character;
    const closes = character === "]" || character === "}";
    if (closes) this.#tally.close();
    else if ("[{,".includes(previous)) this.#tally.add(1, 0, this.#offset);
    const isColon = character === ":" && (`"']}`.includes(previous) || this.#isBlankAt(this.#offset + 1));
    if (isColon || character === ",") this.#noteKey();
    if (closes || character === "," || isColon || (character === "?" && this.#isBlankAt(this.#offset + 1))) {
      this.#anchor = undefined;
      this.#offset++;
    } else if (!this.#readMarkedNode(character)) {
      const start = this.#offset;
      this.#skipTo(PLAIN_END_IN_BRACKETS);
      this.#weighScalar(start);
    }
  }

  /** Reads what is written alike inside and outside brackets. Gives false for anything else. */
  #readMarkedNode(character: string): boolean {
    const start = this.#offset;
    if (character === "[" || character === "{") {
      this.#tally.open({}, this.#anchor);
      this.#anchor = undefined;
      this.#offset++;
    } else if (character === '"' || character === "'") {
      this.#skipQuoted(character);
      this.#weighScalar(start);
    } else if (character === "&" || character === "*" || character === "!") {
      this.#skipTo(NAME_END);
      const name = this.#text.slice(start + 1, this.#offset);
      if (character === "*") this.#tally.addAlias(name, start);
      if (character === "&") [this.#anchor, this.#anchorOffset] = [this.#tally.declareAnchor(name), start];
    } else {
      return false;
    }
    return true;
  }

  /** A doubled single quote reads as the end of one scalar and the start of the next, which counts the same. */
  #skipQuoted(quote: string): void {
    let end = this.#offset + 1;
    while (end < this.#text.length && this.#text[end] !== quote)
      end += quote === '"' && this.#text[end] === "\\" ? 2 : 1;
    this.#offset = end + 1;
  }

  #weighScalar(start: number): void {
    if (this.#offset - start < SHORTEST_WEIGHED) return;
    const characters = this.#text.slice(start, this.#offset).replace(MARKUP, "").length;
    if (this.#anchor && this.#text[this.#offset] !== ":") {
      this.#anchor.characters = characters;
      this.#anchor = undefined;
    }
    this.#tally.add(0, characters, start);
  }
}

export function skimForLimits(source: YamlSource): void {
  new Skimmer(source).run();
}
