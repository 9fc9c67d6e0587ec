// Finds where a value is written.
import type { Pair, ParsedNode, Scalar } from "yaml";
import { yaml } from "./library.js";
import { resolvePlain } from "./scalars.js";

export type Entry = Pair<ParsedNode, ParsedNode | null>;

const CORE_TAG = "tag:yaml.org,2002:";
const TYPED_TAGS = new Set(["int", "float", "bool", "null"].map((name) => CORE_TAG + name));

/** The scalar's text, mended where go-yaml and the library differ. */
function textOf({ source, srcToken }: Scalar.Parsed): string {
  if (srcToken?.type === "double-quoted-scalar" && srcToken.source.includes("\\'")) {
    const standard = srcToken.source.replace(/\\./gs, (escape) => (escape === "\\'" ? "'" : escape));
    return yaml.CST.resolveAsScalar({ ...srcToken, source: standard }).value;
  }
  const endsTheFile = srcToken?.type === "block-scalar" && /[^\n \t]$/.test(srcToken.source.slice(-1));
  return endsTheFile ? source.replace(/\n$/, "") : source;
}

export function scalarValue(node: Scalar.Parsed): unknown {
  const { type, tag } = node;
  const source = textOf(node);
  if (tag === `${CORE_TAG}binary`) return Buffer.from(source, "base64").toString();
  const isTyped = tag === undefined || tag === "!" ? type === "PLAIN" : TYPED_TAGS.has(tag);
  return isTyped ? resolvePlain(source) : source;
}

export function isMerge({ key }: Entry): boolean {
  if (!yaml.isScalar(key) || key.source !== "<<") return false;
  return key.tag === undefined ? key.type === "PLAIN" : key.tag === `${CORE_TAG}merge`;
}

/** Nothing for a merge, or for a key that is not written out. */
export function keyText(entry: Entry): string | undefined {
  return yaml.isScalar(entry.key) && !isMerge(entry) ? String(scalarValue(entry.key)) : undefined;
}

const indexes = new WeakMap<readonly Entry[], ReadonlyMap<string | undefined, number>>();

/** Of the last entry with the key, which is the one that counts. */
export function entryIndex(entries: readonly Entry[], key: string): number | undefined {
  if (!indexes.has(entries)) indexes.set(entries, new Map(entries.map((entry, index) => [keyText(entry), index])));
  return indexes.get(entries)!.get(key);
}

export interface FoundNode {
  readonly node: ParsedNode | null;
  /** Set if the node is in a map. */
  readonly key?: ParsedNode;
  /** How many steps of the path led to it. */
  readonly depth: number;
}

/** The deepest node that is written along the path. */
export function nearestNode(root: ParsedNode | null, path: readonly (string | number)[]): FoundNode {
  let found: FoundNode = { node: root, depth: 0 };
  for (const step of path) {
    const { node, depth } = found;
    const entry = yaml.isMap(node) ? node.items[entryIndex(node.items, String(step)) ?? -1] : undefined;
    const item = yaml.isSeq(node) ? node.items[Number(step)] : undefined;
    if (entry) found = { node: entry.value, key: entry.key, depth: depth + 1 };
    else if (item) found = { node: item, depth: depth + 1 };
    else break;
  }
  return found;
}
