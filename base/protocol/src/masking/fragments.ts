import { hashOfSpan, type Span } from "@purlin/support";

const CHUNK = 12;
/** A shorter stretch of a secret may be ordinary text that it holds, such as a host's name. */
const SHORTEST_FRAGMENT = 40;
/** Ours, and that of `util.inspect`. */
const CUT_AFTER = /^(…|['"`]?\.\.\.)/;
const CUT_BEFORE = /(…|\.\.\.)$/;
const LONGEST_CUT_MARK = 4;
const MOST_ALIKE = 4;

interface Chunk {
  readonly secret: string;
  readonly offset: number;
}

function widen(message: string, at: number, { secret, offset }: Chunk, floor: number): Span {
  const shift = offset - at;
  let [start, end] = [at, at];
  while (start > floor && message[start - 1] === secret[start - 1 + shift]) start--;
  while (end < message.length && message[end] === secret[end + shift]) end++;
  return { start, end };
}

function isFragment(message: string, { start, end }: Span): boolean {
  if (end - start >= SHORTEST_FRAGMENT) return true;
  const before = message.slice(Math.max(0, start - LONGEST_CUT_MARK), start);
  return (
    end - start >= CHUNK && (CUT_BEFORE.test(before) || CUT_AFTER.test(message.slice(end, end + LONGEST_CUT_MARK)))
  );
}

/** Finds what is left of a long secret that another process has shortened or wrapped before we could mask it. */
export class FragmentIndex {
  readonly #chunks = new Map<number, Chunk[]>();

  add(secret: string): void {
    if (secret.length < 2 * CHUNK) return;
    for (let offset = 0; offset < secret.length; offset += CHUNK) {
      this.#addChunk({ secret, offset: Math.min(offset, secret.length - CHUNK) });
    }
  }

  spansIn(message: string): Span[] {
    const spans: Span[] = [];
    if (this.#chunks.size === 0) return spans;
    for (let at = 0; at + CHUNK <= message.length; at++) {
      for (const chunk of this.#chunks.get(hashOfSpan(message, at, CHUNK)) ?? []) {
        const span = widen(message, at, chunk, Math.max(0, (spans.at(-1)?.end ?? 0) - SHORTEST_FRAGMENT));
        if (span.end <= at || !isFragment(message, span)) continue;
        spans.push(span);
        at = Math.max(at, span.end - CHUNK);
        break;
      }
    }
    return spans;
  }

  /** A few are enough where many secrets share a stretch: their other chunks tell them apart. */
  #addChunk(chunk: Chunk): void {
    const hash = hashOfSpan(chunk.secret, chunk.offset, CHUNK);
    const alike = this.#chunks.get(hash);
    if (!alike) this.#chunks.set(hash, [chunk]);
    else if (alike.length < MOST_ALIKE) alike.push(chunk);
  }
}
