// Counts a file's values, nesting and text while it is skimmed, with each alias written out.
import { MEGABYTE, tooDeep, tooLargeWithAliases, tooManyValues } from "../limits.js";
import type { YamlSource } from "./source.js";

export interface Size {
  values: number;
  characters: number;
  /** How many levels lie below it. */
  height: number;
}

/** A map or a list that is open. */
export interface Collection {
  /** Of its keys or dashes. Absent in brackets. */
  readonly column?: number;
  readonly isList?: boolean;
}

interface Opened extends Collection {
  readonly anchor: Size | undefined;
  readonly before: Omit<Size, "height">;
  /** The depth of its members, and the greatest depth met inside it so far. */
  readonly level: number;
  deepest: number;
  /** Whether the value that is being read is merged into this map. */
  isMerging?: boolean;
}

/** A merged map is no level of its own, and nor is a list of them. */
const MOST_LEVELS_MERGED_AWAY = 2;

export class Tally {
  readonly #open: Opened[] = [];
  readonly #anchors = new Map<string, Size>();
  readonly #total = { values: 0, characters: 0 };

  constructor(private readonly source: YamlSource) {}

  get innermost(): Collection | undefined {
    return this.#open.at(-1);
  }

  get isEmpty(): boolean {
    return this.#total.values === 0;
  }

  /** It weighs nothing until its value has ended. */
  declareAnchor(name: string): Size {
    const size = { values: 0, characters: 0, height: 0 };
    this.#anchors.set(name, size);
    return size;
  }

  open({ column, isList }: Collection, anchor: Size | undefined): void {
    const depth = this.#depthOfValue;
    this.#open.push({ column, isList, anchor, before: { ...this.#total }, level: depth + 1, deepest: depth });
  }

  noteKey(isMerge: boolean): void {
    const map = this.#open.at(-1);
    if (map) map.isMerging = isMerge;
  }

  close(): void {
    const { anchor, before, level, deepest } = this.#open.pop()!;
    this.#reach(deepest);
    if (!anchor) return;
    anchor.height = deepest - level + 1;
    anchor.values = this.#total.values - before.values;
    anchor.characters = this.#total.characters - before.characters;
  }

  addAlias(name: string, offset: number): void {
    const { values = 0, characters = 0, height = 0 } = this.#anchors.get(name) ?? {};
    const { limits, at } = this.source;
    if (this.#depthOfValue + height > limits.depth) throw tooDeep(limits.depth, at(offset));
    this.#reach(this.#depthOfValue + height);
    this.add(values, characters, offset);
  }

  add(values: number, characters: number, offset: number): void {
    const { limits, at } = this.source;
    this.#total.values += values;
    this.#total.characters += characters;
    this.#reach(this.#depthOfValue);
    if (this.#open.length > limits.depth) throw tooDeep(limits.depth, at(offset));
    if (this.#total.values > limits.values) throw tooManyValues(limits.values, at(offset));
    if (this.#total.characters > limits.megabytes * MEGABYTE) throw tooLargeWithAliases(limits.megabytes, at(offset));
  }

  get #depthOfValue(): number {
    const { level = 0, isMerging } = this.#open.at(-1) ?? {};
    return isMerging ? level - MOST_LEVELS_MERGED_AWAY : level;
  }

  #reach(depth: number): void {
    const innermost = this.#open.at(-1);
    if (innermost) innermost.deepest = Math.max(innermost.deepest, depth);
  }
}
