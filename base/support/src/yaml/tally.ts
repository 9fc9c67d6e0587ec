// Counts a file's values, nesting and text while it is skimmed, with each alias written out.
import { MEGABYTE, tooDeep, tooLargeWithAliases, tooManyValues } from "../limits.js";
import type { YamlSource } from "./source.js";

export interface Size {
  values: number;
  characters: number;
}

/** A map or a list that is open. */
export interface Collection {
  /** Of its keys or dashes. Absent in brackets. */
  readonly column?: number;
  readonly isList?: boolean;
}

interface Opened extends Collection {
  readonly anchor: Size | undefined;
  readonly before: Size;
}

export class Tally {
  readonly #open: Opened[] = [];
  readonly #anchors = new Map<string, Size>();
  readonly #total: Size = { values: 0, characters: 0 };

  constructor(private readonly source: YamlSource) {}

  get innermost(): Collection | undefined {
    return this.#open.at(-1);
  }

  get isEmpty(): boolean {
    return this.#total.values === 0;
  }

  /** It weighs nothing until its value has ended. */
  declareAnchor(name: string): Size {
    const size = { values: 0, characters: 0 };
    this.#anchors.set(name, size);
    return size;
  }

  open({ column, isList }: Collection, anchor: Size | undefined): void {
    this.#open.push({ column, isList, anchor, before: { ...this.#total } });
  }

  close(): void {
    const { anchor, before } = this.#open.pop()!;
    if (!anchor) return;
    anchor.values = this.#total.values - before.values;
    anchor.characters = this.#total.characters - before.characters;
  }

  addAlias(name: string, offset: number): void {
    const { values = 0, characters = 0 } = this.#anchors.get(name) ?? {};
    this.add(values, characters, offset);
  }

  add(values: number, characters: number, offset: number): void {
    const { limits, at } = this.source;
    this.#total.values += values;
    this.#total.characters += characters;
    if (this.#open.length > limits.depth) throw tooDeep(limits.depth, at(offset));
    if (this.#total.values > limits.values) throw tooManyValues(limits.values, at(offset));
    if (this.#total.characters > limits.megabytes * MEGABYTE) throw tooLargeWithAliases(limits.megabytes, at(offset));
  }
}
