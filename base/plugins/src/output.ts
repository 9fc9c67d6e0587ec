import { Excerpt } from "@purlin/support";
import { CutMender } from "@purlin/support/processes";

const SHOWN_CHARACTERS = 4000;
const PANIC_LINES = 15;

/** The start and the end of what a plugin printed, to explain why it ended. */
export class LastWords {
  readonly #mender = new CutMender();
  #printed = new Excerpt(SHOWN_CHARACTERS);
  /** Counts down once Go has begun to print a panic. */
  #linesLeft = Infinity;

  add(line: string): void {
    // Go prints the reason first, and then pages of stacks.
    if (/^(panic|fatal error): /.test(line))
      [this.#printed, this.#linesLeft] = [new Excerpt(SHOWN_CHARACTERS), PANIC_LINES];
    if (line.trim() !== "" && this.#linesLeft-- > 0) this.#printed.add(this.#mender.mend(`${line}\n`));
  }

  /** A paragraph to add to a message, or nothing. */
  quote(): string {
    const printed = String(this.#printed).trimEnd();
    return printed && ` It printed:\n  ${printed.replaceAll("\n", "\n  ")}`;
  }
}
