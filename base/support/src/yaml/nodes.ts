// Finds where a value is written.
import type { CST, Pair, ParsedNode, Scalar } from "yaml";
import { yaml } from "./library.js";
import { resolvePlain } from "./scalars.js";

export type Entry = Pair<ParsedNode, ParsedNode | null>;

const CORE_TAG = "tag:yaml.org,2002:";
const TYPED_TAGS = new Set(["int", "float", "bool", "null"].map((name) => CORE_TAG + name));

const UNICODE_BREAK = /[\u2028\u2029]/;

function blockIndent({ indent, props: [header], source }: CST.BlockScalar): number {
  const stated = header && "source" in header ? /\d/.exec(header.source) : null;
  return stated ? indent + Number(stated[0]) : /^ *(?=[^ \r\n])/m.exec(source)![0].length;
}

/** go-yaml takes U+2028 and U+2029 for line breaks that are kept, and indents what it writes after one. */
function asStandard(token: CST.FlowScalar | CST.BlockScalar): string {
  const { type, source } = token;
  if (token.type === "block-scalar") {
    if (!UNICODE_BREAK.test(source)) return source;
    return source.replace(new RegExp(`(${UNICODE_BREAK.source}) {0,${blockIndent(token)}}`, "g"), "$1");
  }
  if (type === "scalar") return source;
  const unindented = source.replace(/([\u2028\u2029])[ \t]+/g, "$1");
  const mayEscapeApostrophe = type === "double-quoted-scalar" && source.includes("\\'");
  return mayEscapeApostrophe ? unindented.replace(/\\./gs, (escape) => (escape === "\\'" ? "'" : escape)) : unindented;
}

/** The scalar's text, mended where go-yaml and the library differ. */
function textOf({ source, srcToken: token }: Scalar.Parsed): string {
  if (!yaml.CST.isScalar(token)) return source;
  const standard = asStandard(token);
  const text =
    standard === token.source ? source : yaml.CST.resolveAsScalar({ ...token, source: standard }, false).value;
  const endsTheFile = token.type === "block-scalar" && /[^\n \t]$/.test(token.source.slice(-1));
  return endsTheFile ? text.replace(/\n$/, "") : text;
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
