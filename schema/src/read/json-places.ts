// Finds where pointers are written in a valid JSON text. It jumps over all that is not asked for, which for the
// few warnings of a published schema is over ten times faster than jsonc-parser's visit of every token.
import { keysOf } from "../diagnostics.js";
import type { Position } from "./document.js";

interface Place {
  readonly children: Map<string, Place>;
  /** Of its key, or of the value itself in a list. */
  offset?: number;
}

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/y;
const SCALAR = /[^\s,\]}]*/y;
const SEPARATORS = /[\s,:]*/y;
const UP_TO_BRACKET = /[^"[\]{}]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"[\]{}]*)*/y;

class Cursor {
  private offset = 0;

  constructor(private readonly text: string) {}

  /** Reads the value at the cursor, and notes where the wanted places inside it are. */
  read(place: Place | undefined): void {
    const first = this.next();
    if (first !== "{" && first !== "[") return this.pass(first === '"' ? STRING : SCALAR);
    if (!place?.children.size) return this.passContainer();
    this.offset++;
    for (let index = 0; !"]}".includes(this.next()); index++) {
      const start = this.offset;
      const child = place.children.get(first === "{" ? this.readKey() : String(index));
      if (child) child.offset = start;
      this.read(child);
    }
    this.offset++;
  }

  private next(): string {
    this.pass(SEPARATORS);
    return this.text.charAt(this.offset);
  }

  private readKey(): string {
    const start = this.offset;
    this.pass(STRING);
    return JSON.parse(this.text.slice(start, this.offset)) as string;
  }

  private passContainer(): void {
    let depth = 0;
    do {
      this.pass(UP_TO_BRACKET);
      depth += "[{".includes(this.text[this.offset++]!) ? 1 : -1;
    } while (depth > 0);
  }

  private pass(pattern: RegExp): void {
    pattern.lastIndex = this.offset;
    pattern.test(this.text);
    this.offset = pattern.lastIndex;
  }
}

/** The places from the root down to the pointer, made as needed. */
function placesAlong(root: Place, pointer: string): Place[] {
  const places = [root];
  for (const key of keysOf(pointer)) {
    const { children } = places.at(-1)!;
    if (!children.has(key)) children.set(key, { children: new Map() });
    places.push(children.get(key)!);
  }
  return places;
}

/** The text must have no comments. */
export function locateInJson(text: string, pointers: readonly string[]): Map<string, Position> {
  const root: Place = { children: new Map(), offset: text.search(/\S/) };
  const paths = pointers.map((pointer) => ({ pointer, places: placesAlong(root, pointer) }));
  new Cursor(text).read(root);
  const found = paths.map(({ pointer, places }) => {
    return { pointer, offset: places.findLast((place) => place.offset !== undefined)!.offset! };
  });

  const positions = new Map<string, Position>();
  let [line, lineStart, lineEnd] = [1, 0, text.indexOf("\n")];
  for (const { pointer, offset } of found.sort((a, b) => a.offset - b.offset)) {
    for (; lineEnd !== -1 && lineEnd < offset; line++) {
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf("\n", lineStart);
    }
    positions.set(pointer, { line, column: offset - lineStart + 1 });
  }
  return positions;
}
