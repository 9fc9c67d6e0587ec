import type { PropertyValue } from "../values/index.js";
import { TextIndex, type Span } from "@purlin/support";
import { FragmentIndex } from "./fragments.js";
import { spellingsOf } from "./spellings.js";
import { linesOf, maskSpans, secretsIn, textsOf } from "./texts.js";

/** Hides the text of known secrets in messages. The cost of a message does not grow with the number of secrets. */
export class Masker {
  readonly #learnt = new Set<string>();
  readonly #texts = new TextIndex();
  readonly #fragments = new FragmentIndex();
  /** Searched only when there is something to mask, so a quiet run pays nothing. */
  #unsearched: PropertyValue[] = [];
  #unspelt: string[] = [];

  constructor(private readonly isPublic: (text: string) => boolean = () => false) {}

  /** Remembers every secret inside the value. */
  learn(value: PropertyValue): void {
    this.#unsearched.push(value);
  }

  /** Remembers texts as they are, without their members. */
  learnTexts(texts: Iterable<string>): void {
    for (const text of texts) this.#unspelt.push(text);
  }

  mask(message: string): string {
    return maskSpans(message, this.#spansIn(message));
  }

  /** Masks the start of a text that is still arriving. The cut moves past a secret that lies across it. */
  maskUpTo(text: string, wantedCut: number): { masked: string; rest: string } {
    const spans = this.#spansIn(text).sort((left, right) => left.start - right.start);
    let cut = wantedCut;
    for (const { start, end } of spans) {
      // One that reaches the end may go on. Enough of it stays behind to be found again.
      if (start < cut && end < text.length) cut = Math.max(cut, end);
    }
    const beforeCut = spans.filter(({ start }) => start < cut);
    return { masked: maskSpans(text.slice(0, cut), beforeCut), rest: text.slice(cut) };
  }

  #spansIn(message: string): Span[] {
    for (const secret of this.#unsearched.flatMap(secretsIn)) {
      for (const { text } of textsOf(secret)) this.#add(text);
    }
    for (const text of this.#unspelt) this.#add(text);
    this.#unsearched = [];
    this.#unspelt = [];
    const spans = [...this.#texts.spansIn(message), ...this.#fragments.spansIn(message)];
    return spans.filter(({ start, end }) => !this.isPublic(message.slice(start, end)));
  }

  /** Also line by line, since output is masked a line at a time. */
  #add(text: string): void {
    if (this.#learnt.has(text)) return;
    this.#learnt.add(text);
    for (const piece of [text, ...linesOf(text)]) {
      for (const spelling of spellingsOf(piece)) this.#texts.add(spelling);
    }
    for (const form of new Set([text, JSON.stringify(text).slice(1, -1), Buffer.from(text).toString("base64")])) {
      this.#fragments.add(form);
    }
  }
}
