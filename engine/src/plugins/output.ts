import type { Readable } from "node:stream";

const LONGEST_LINE = 1024 * 1024;
const KEPT_LINES = 200;
const SHOWN_LINES = 15;
const SHOWN_LINE_LENGTH = 2000;

/** A line that never ends is passed on in pieces, so that it cannot fill the memory. */
export function readLines(stream: Readable, onLine: (line: string) => void): void {
  let rest = "";
  const flush = (): void => {
    if (rest !== "") onLine(rest);
    rest = "";
  };
  stream.setEncoding("utf8").on("close", flush);
  stream.on("data", (text: string) => {
    const lines = (rest + text).split("\n");
    rest = lines.pop()!;
    for (const line of lines) onLine(line.replace(/\r$/, ""));
    if (rest.length > LONGEST_LINE) flush();
  });
}

/** What a plugin printed last, to explain its end. */
export class LastWords {
  #lines: string[] = [];
  #panicking = false;

  add(line: string): void {
    // Go prints the reason first, and then pages of stacks.
    if (/^(panic|fatal error): /.test(line)) [this.#lines, this.#panicking] = [[], true];
    if (this.#panicking && this.#lines.length >= SHOWN_LINES) return;
    // Half of a secret would slip past the masking, so a long line is left out whole.
    this.#lines.push(line.length > SHOWN_LINE_LENGTH ? `(a line of ${line.length} characters)` : line);
    if (this.#lines.length > KEPT_LINES) this.#lines.shift();
  }

  /** A paragraph to add to a message, or nothing. */
  quote(): string {
    const shown = this.#lines.filter((line) => line.trim() !== "").slice(-SHOWN_LINES);
    return shown.length === 0 ? "" : ` It printed:\n${shown.map((line) => `  ${line}`).join("\n")}`;
  }
}
