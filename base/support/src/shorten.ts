/** A cut moves this far to fall between words, so that no half of a token is left for masking to miss. */
const LONGEST_WORD = 64;

/** At most `limit` characters of a message: its start, which says what failed, and its end, which says why. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const kept = Math.floor((limit - 1) / 2);
  const [head, tail] = [text.slice(0, kept), text.slice(text.length - kept)];
  const slack = Math.min(LONGEST_WORD, Math.floor(kept / 2));
  const brokenEnd = /[\s"',]([^\s"',]*)$/.exec(head.slice(kept - slack))?.[1] ?? "";
  const brokenStart = /^([^\s"',]*)[\s"',]/.exec(tail.slice(0, slack))?.[1] ?? "";
  // A cut may split a surrogate pair, which the round trip turns into a replacement character.
  return Buffer.from(`${head.slice(0, kept - brokenEnd.length)}…${tail.slice(brokenStart.length)}`).toString();
}

/** At most `limit` of a message's lines, from its start and its end, with a count of those between. */
export function shortenLines(lines: readonly string[], limit: number): string[] {
  if (lines.length <= limit) return [...lines];
  const first = Math.floor((limit - 1) / 2);
  const last = limit - 1 - first;
  return [...lines.slice(0, first), `… ${lines.length - first - last} more lines …`, ...lines.slice(-last)];
}

/** Collects output of any size, and keeps enough of both its ends for `shorten` to give `limit` characters. */
export class Excerpt {
  #text = "";

  constructor(private readonly limit: number) {}

  add(piece: string): void {
    const text = this.#text + piece;
    // Room for a third part, so that a flood of small pieces does not copy the text for each.
    this.#text = text.length > 3 * this.limit ? text.slice(0, this.limit) + text.slice(-this.limit) : text;
  }

  toString(): string {
    return shorten(this.#text, this.limit);
  }
}
