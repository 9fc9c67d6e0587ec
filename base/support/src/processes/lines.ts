import type { Readable } from "node:stream";

const LONGEST_LINE = 1024 * 1024;
/** How far a cut moves to fall between words. */
const LONGEST_WORD = 64 * 1024;
const CUT_MARK = "…";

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

  /** Masking finds a whole secret, and the parts of a long one beside a mark. So the cut avoids words, and is marked. */
  #cut(): void {
    const line = this.#rest;
    const earliest = line.length - LONGEST_WORD;
    const cut = earliest + line.slice(earliest).search(/[\s"',]|$/);
    this.#rest = CUT_MARK + line.slice(cut);
    this.onLine(line.slice(0, cut) + CUT_MARK);
  }
}

export function readLines(stream: Readable | null, onLine: (line: string) => void): void {
  const lines = new LineSplitter(onLine);
  stream?.setEncoding("utf8").on("data", (text: string) => lines.add(text));
  stream?.on("end", () => lines.end()).on("close", () => lines.end());
}
