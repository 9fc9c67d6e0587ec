import type { Readable } from "node:stream";

const LONGEST_LINE = 1024 * 1024;
/** How far a cut moves to fall between words. */
const LONGEST_WORD = 64 * 1024;
const CUT_MARK = "…";
const CUT_END = `${CUT_MARK}\n`;

/** Gathers output into lines. One that never ends is passed on in pieces, so that it cannot fill the memory. */
export class LineSplitter {
  #rest = "";

  constructor(private readonly onLine: (line: string) => void) {}

  add(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.#rest + lines[0];
    this.#rest = lines.pop()!;
    for (const line of lines) this.onLine(line.endsWith("\r") ? line.slice(0, -1) : line);
    if (this.#rest.length > LONGEST_LINE) this.#cut();
  }

  end(): void {
    if (this.#rest !== "") this.onLine(this.#rest);
    this.#rest = "";
  }

  /** The cut is marked for `CutMender`, and avoids words for those who read the pieces as they are. */
  #cut(): void {
    const line = this.#rest;
    const earliest = line.length - LONGEST_WORD;
    const cut = earliest + line.slice(earliest).search(/[\s"',]|$/);
    this.#rest = CUT_MARK + line.slice(cut);
    this.onLine(line.slice(0, cut) + CUT_MARK);
  }
}

/** Undoes the cuts of a `LineSplitter`, for a reader that must see what lies across them. */
export class CutMender {
  #isCut = false;

  /** Takes a line with its line break. A piece that goes on loses the break and its marks; other text is unchanged. */
  mend(piece: string): string {
    const text = this.#isCut && piece.startsWith(CUT_MARK) ? piece.slice(CUT_MARK.length) : piece;
    // A piece is short only if it has passed through two splitters.
    const mayBeCut = this.#isCut || piece.length > LONGEST_LINE - LONGEST_WORD;
    this.#isCut = mayBeCut && text.endsWith(CUT_END);
    return this.#isCut ? text.slice(0, -CUT_END.length) : text;
  }
}

export function readLines(stream: Readable | null, onLine: (line: string) => void): void {
  const lines = new LineSplitter(onLine);
  stream?.setEncoding("utf8").on("data", (text: string) => lines.add(text));
  stream?.on("end", () => lines.end()).on("close", () => lines.end());
}
