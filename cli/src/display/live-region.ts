import { cutToWidth, displayWidth } from "@purlin/display";
import type { Output } from "../kit/output.js";

const ERASE_BELOW = "\x1b[J";
const ERASE_REST_OF_LINE = "\x1b[K";

/** The last lines of a terminal, which are drawn again and again. */
export class LiveRegion {
  #lines: readonly string[] = [];

  constructor(private readonly output: Output) {}

  /** Replaces the region. Text in `above` is printed before it, for good. */
  draw(lines: readonly string[], above = ""): void {
    // A line that wraps or scrolls out of view could never be erased.
    const fitted = lines.slice(0, this.output.rows - 1).map((line) => cutToWidth(line, this.output.columns - 1));
    const isSame = fitted.length === this.#lines.length && fitted.every((line, index) => line === this.#lines[index]);
    if (isSame && above === "") return;
    // Writing over the old lines, instead of erasing them first, avoids flicker.
    const text = fitted.map((line) => `${line}${ERASE_REST_OF_LINE}\n`).join("");
    this.output.write(`${this.#toTop()}${above && ERASE_BELOW + above}${text}${ERASE_BELOW}`);
    this.#lines = fitted;
  }

  clear(): void {
    this.draw([]);
  }

  /** A window that has been narrowed has wrapped the old lines. */
  #toTop(): string {
    const rowsOf = (line: string): number => Math.max(1, Math.ceil(displayWidth(line) / this.output.columns));
    const rows = this.#lines.reduce((sum, line) => sum + rowsOf(line), 0);
    return rows > 0 ? `\r\x1b[${rows}A` : "\r";
  }
}
