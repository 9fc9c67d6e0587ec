import type { Readable } from "node:stream";
import { Excerpt } from "@purlin/support";

const LONGEST_LINE = 1024 * 1024;
const SHOWN_CHARACTERS = 4000;
const PANIC_LINES = 15;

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

/** The start and the end of what a plugin printed, to explain why it ended. */
export class LastWords {
  #printed = new Excerpt(SHOWN_CHARACTERS);
  /** Counts down once Go has begun to print a panic. */
  #linesLeft = Infinity;

  add(line: string): void {
    // Go prints the reason first, and then pages of stacks.
    if (/^(panic|fatal error): /.test(line))
      [this.#printed, this.#linesLeft] = [new Excerpt(SHOWN_CHARACTERS), PANIC_LINES];
    if (line.trim() !== "" && this.#linesLeft-- > 0) this.#printed.add(`\n  ${line}`);
  }

  /** A paragraph to add to a message, or nothing. */
  quote(): string {
    const printed = String(this.#printed);
    return printed && ` It printed:${printed}`;
  }
}
