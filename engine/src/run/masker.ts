import { isAsset, isList, isMap, isOutputValue, isSecret, type PropertyValue } from "@purlin/protocol/values";

const MASK = "[secret]";
/** Shorter text turns up by chance in any message, and masking it there would give it away. */
const SHORTEST_SECRET = 3;
/** For a line of a secret, or a member of a secret list or map. */
const SHORTEST_PART = 5;
const COMMON_WORDS = new Set(["true", "false", "null"]);
/** Holds a dynamic provider's source, whose lines belong in stack traces. */
const PROVIDER_SOURCE_KEY = "__provider";

/** Hides the text of known secrets in messages. Its cost does not grow with the number of secrets. */
export class Masker {
  readonly #texts = new Set<string>();
  readonly #lengthsByPrefix = new Map<string, Set<number>>();
  /** Searched only when there is something to mask, so a quiet run pays nothing. */
  #unsearched: PropertyValue[] = [];

  /** Remembers every secret inside the value. */
  learn(value: PropertyValue): void {
    this.#unsearched.push(value);
  }

  mask(message: string): string {
    for (const value of this.#unsearched) this.#search(value);
    this.#unsearched = [];
    if (this.#texts.size === 0) return message;

    let masked = "";
    let shownUpTo = 0;
    for (let start = 0; start < message.length; start++) {
      const end = start + this.#longestAt(message, start);
      if (end === start || end <= shownUpTo) continue;
      // A secret that overlaps the one before only widens its mask.
      if (start >= shownUpTo) masked += message.slice(shownUpTo, start) + MASK;
      shownUpTo = end;
    }
    return masked + message.slice(shownUpTo);
  }

  #longestAt(message: string, start: number): number {
    let longest = 0;
    for (const length of this.#lengthsByPrefix.get(message.slice(start, start + SHORTEST_SECRET)) ?? []) {
      const fits = length > longest && start + length <= message.length;
      if (fits && this.#texts.has(message.slice(start, start + length))) longest = length;
    }
    return longest;
  }

  #search(value: PropertyValue): void {
    if (isSecret(value) || (isOutputValue(value) && value.secret)) this.#addValue(value.value, SHORTEST_SECRET);
    else if (isOutputValue(value)) this.#search(value.value);
    else for (const member of membersOf(value)) this.#search(member);
  }

  #addValue(value: PropertyValue, shortest: number): void {
    if (typeof value === "string") this.#addText(value, shortest);
    else if (typeof value === "number") this.#add(String(value), shortest);
    else if (isAsset(value)) this.#addText(value.text ?? "", shortest);
    else if (isSecret(value) || isOutputValue(value)) this.#addValue(value.value, SHORTEST_SECRET);
    else for (const member of membersOf(value)) this.#addValue(member, SHORTEST_PART);
  }

  /** Also as JSON and URLs quote it, and line by line, since output is masked a line at a time. */
  #addText(text: string, shortest: number): void {
    if (text.length < shortest) return;
    this.#add(text, shortest);
    this.#add(JSON.stringify(text).slice(1, -1), shortest);
    this.#add(encodeURIComponent(Buffer.from(text).toString()), shortest);
    if (!text.includes("\n")) return;
    this.#add(text.trim(), shortest);
    for (const line of text.split("\n")) this.#add(line.trim(), SHORTEST_PART);
  }

  #add(text: string, shortest: number): void {
    if (text.length < shortest || COMMON_WORDS.has(text)) return;
    this.#texts.add(text);
    const prefix = text.slice(0, SHORTEST_SECRET);
    this.#lengthsByPrefix.set(prefix, (this.#lengthsByPrefix.get(prefix) ?? new Set<number>()).add(text.length));
  }
}

function membersOf(value: PropertyValue): readonly PropertyValue[] {
  if (isList(value)) return value;
  if (!isMap(value)) return [];
  return Object.keys(value).flatMap((key) => (key === PROVIDER_SOURCE_KEY ? [] : [value[key]!]));
}
