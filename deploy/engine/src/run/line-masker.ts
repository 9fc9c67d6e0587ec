import type { Masker } from "@purlin/protocol/masking";
import { CutMender } from "@purlin/support/processes";

/** A line that never ends is passed on in pieces, so that it cannot fill the memory. */
const LONGEST_HELD_LINE = 1024 * 1024;
/** The end of such a piece waits for the next, since a secret may begin in it. */
const HELD_END = 64 * 1024;

/** Masks a text that arrives in pieces. It holds back an unfinished line, because a secret may lie across two. */
export class LineMasker {
  readonly #mender = new CutMender();
  #held = "";

  constructor(
    private readonly masker: Masker,
    private readonly onLines: (masked: string) => void,
  ) {}

  get isHolding(): boolean {
    return this.#held !== "";
  }

  add(text: string): void {
    const piece = this.#mender.mend(text);
    const end = piece.lastIndexOf("\n") + 1;
    if (end > 0) this.onLines(this.masker.mask(this.#held + piece.slice(0, end)));
    this.#held = end > 0 ? piece.slice(end) : this.#held + piece;
    if (this.#held.length <= LONGEST_HELD_LINE) return;
    const { masked, rest } = this.masker.maskUpTo(this.#held, this.#held.length - HELD_END);
    this.#held = rest;
    this.onLines(`${masked}\n`);
  }

  end(): void {
    if (this.isHolding) this.add("\n");
  }
}
