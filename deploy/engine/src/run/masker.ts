import type { PropertyValue } from "@purlin/protocol/values";
import { TextIndex } from "@purlin/support";
import { FragmentIndex } from "../secrets/fragments.js";
import { spellingsOf } from "../secrets/spellings.js";
import { linesOf, maskSpans, secretsIn, textsOf } from "../secrets/texts.js";

/** Hides the text of known secrets in messages. The cost of a message does not grow with the number of secrets. */
export class Masker {
  readonly #learnt = new Set<string>();
  readonly #texts = new TextIndex();
  readonly #fragments = new FragmentIndex();
  /** Searched only when there is something to mask, so a quiet run pays nothing. */
  #unsearched: PropertyValue[] = [];

  /** Remembers every secret inside the value. */
  learn(value: PropertyValue): void {
    this.#unsearched.push(value);
  }

  mask(message: string): string {
    for (const secret of this.#unsearched.flatMap(secretsIn)) {
      for (const { text } of textsOf(secret)) this.#add(text);
    }
    this.#unsearched = [];
    const spans = [...this.#texts.spansIn(message), ...this.#fragments.spansIn(message)];
    return maskSpans(message, spans);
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
