// Nodes into values. The library's own conversion works a merge out again at each use, so that a few lines take years.
import type { Alias, ParsedNode, YAMLMap } from "yaml";
import { MEGABYTE, tooDeep, tooLargeWithAliases, tooManyValues } from "../limits.js";
import { yaml } from "./library.js";
import { isMerge, scalarValue, type Entry } from "./nodes.js";
import type { YamlSource } from "./source.js";

type ValueMap = Record<string, unknown>;

/** An anchor's value, and what each use of it adds to the file. */
interface Anchored {
  readonly value: unknown;
  readonly values: number;
  readonly characters: number;
  readonly height: number;
}

const BEING_READ = "being read";

function isValueMap(value: unknown): value is ValueMap {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An assignment to `__proto__` would change the map's prototype. */
export function setOwn(map: ValueMap, key: string, value: unknown): void {
  if (key !== "__proto__") map[key] = value;
  else Object.defineProperty(map, key, { value, writable: true, enumerable: true, configurable: true });
}

export class ValueBuilder {
  hasAliases = false;
  readonly #anchors = new Map<string, Anchored | typeof BEING_READ>();
  #values = 0;
  #characters = 0;
  #deepest = 0;

  constructor(
    private readonly source: YamlSource,
    private readonly lastKeyWins: boolean,
  ) {}

  build(node: ParsedNode | null, depth = 0): unknown {
    if (node === null) return null;
    if (yaml.isAlias(node)) return this.#follow(node, depth);
    if (!node.anchor) return this.#convert(node, depth);
    const [values, characters, deepest] = [this.#values, this.#characters, this.#deepest];
    this.#deepest = depth;
    this.#anchors.set(node.anchor, BEING_READ);
    const value = this.#convert(node, depth);
    // An anchor of the same name inside this one was written later, and so it counts.
    if (this.#anchors.get(node.anchor) === BEING_READ) {
      const size = { values: this.#values - values, characters: this.#characters - characters };
      this.#anchors.set(node.anchor, { value, ...size, height: this.#deepest - depth });
    }
    this.#deepest = Math.max(deepest, this.#deepest);
    return value;
  }

  #count(node: ParsedNode, values: number, characters: number, depth: number): void {
    const { limits, at } = this.source;
    this.#values += values;
    this.#characters += characters;
    this.#deepest = Math.max(this.#deepest, depth);
    if (depth > limits.depth) throw tooDeep(limits.depth, at(node.range[0]));
    if (this.#values > limits.values) throw tooManyValues(limits.values, at(node.range[0]));
    if (this.#characters > limits.megabytes * MEGABYTE) {
      throw tooLargeWithAliases(limits.megabytes, at(node.range[0]));
    }
  }

  #follow(alias: Alias.Parsed, depth: number): unknown {
    const anchored = this.#anchors.get(alias.source);
    if (anchored === undefined) {
      const fix = "Define the anchor first, or put quotes around a value that starts with *.";
      throw this.source.fault("This alias has no anchor before it.", alias.range[0], fix);
    }
    if (anchored === BEING_READ) throw tooDeep(this.source.limits.depth, this.source.at(alias.range[0]));
    this.hasAliases = true;
    this.#count(alias, anchored.values, anchored.characters, depth + anchored.height);
    return anchored.value;
  }

  #convert(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): unknown {
    this.#count(node, 1, yaml.isScalar(node) ? node.source.length : 0, depth);
    if (yaml.isScalar(node)) return scalarValue(node);
    return yaml.isMap(node) ? this.#convertMap(node, depth) : node.items.map((item) => this.build(item, depth + 1));
  }

  /** A map's own keys win over merged ones wherever they stand, and an earlier merge wins over a later one. */
  #convertMap(node: YAMLMap.Parsed, depth: number): ValueMap {
    const map: ValueMap = {};
    const own = new Set<string>();
    for (const entry of node.items) {
      if (isMerge(entry)) {
        const merged = this.#mergedMaps(entry, depth).flatMap((other) => Object.entries(other));
        for (const [key, value] of merged) if (!Object.hasOwn(map, key)) setOwn(map, key, value);
        continue;
      }
      const key = this.#keyOf(entry, depth);
      if (own.has(key) && !this.lastKeyWins) {
        throw this.source.fault("The keys of a map must be unique.", entry.key.range[0], "Remove one of the two.");
      }
      own.add(key);
      setOwn(map, key, this.build(entry.value, depth + 1));
    }
    return map;
  }

  #keyOf({ key }: Entry, depth: number): string {
    const value = this.build(key, depth + 1);
    if (typeof value === "object" && value !== null) {
      const fix = "Put quotes around a value that starts with a bracket, such as {{ name }}.";
      throw this.source.fault("A key cannot be a map or a list.", key.range[0], fix);
    }
    this.#values--;
    return String(value as string | number | bigint | boolean | null);
  }

  #mergedMaps({ key, value }: Entry, depth: number): ValueMap[] {
    const merged = this.build(value, yaml.isSeq(value) ? depth - 1 : depth);
    const maps: unknown[] = Array.isArray(merged) ? merged : [merged];
    if (maps.every(isValueMap)) return maps;
    throw this.source.fault("`<<` takes a map, or a list of maps.", key.range[0]);
  }
}
