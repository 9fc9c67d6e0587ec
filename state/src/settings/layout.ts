// Where the parts of a parsed file start and end, and how it is indented.
import type { ParsedNode, YAMLMap, YAMLSeq } from "yaml";
import type { Entry } from "./parse.js";
import { yaml } from "./yaml.js";

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** One entry of a map or item of a list, as offsets into the text. */
export interface Slot {
  readonly start: number;
  /** Just after the colon or the dash. */
  readonly afterMarker: number;
  /** Before any comment or line end. */
  readonly end: number;
  readonly node: ParsedNode | null;
}

export function isEmptyNode(node: ParsedNode | null): boolean {
  return node === null || node.range[0] === node.range[1];
}

export function contentEnd(text: string, node: ParsedNode): number {
  if (yaml.isCollection(node) && !node.flow) return slotOf(text, node, node.items.length - 1).end;
  const written = text.slice(node.range[0], node.range[1]);
  // The blank lines after a `|+` scalar are part of its value.
  const keepsBlankLines = yaml.isScalar(node) && /^[|>]\d?\+/.test(written);
  const trimmed = keepsBlankLines ? written.replace(/\r?\n$/, "") : written.trimEnd();
  return node.range[0] + trimmed.length;
}

function entrySlot(text: string, { key, value, srcToken }: Entry): Slot {
  const colon = srcToken?.sep?.find((token) => token.type === "map-value-ind");
  const prefix = srcToken?.start.find((token) => ["anchor", "tag", "explicit-key-ind"].includes(token.type));
  const afterMarker = colon ? colon.offset + 1 : key.range[1];
  const end = value && !isEmptyNode(value) ? contentEnd(text, value) : afterMarker;
  return { start: prefix?.offset ?? key.range[0], afterMarker, end, node: value };
}

function dashOffset(list: Collection, index: number): number | undefined {
  if (list.srcToken?.type !== "block-seq") return undefined;
  const dashes = list.srcToken.items.flatMap((item) => item.start.filter((token) => token.type === "seq-item-ind"));
  return dashes[index]?.offset;
}

export function slotOf(text: string, collection: Collection, index: number): Slot {
  const item = collection.items[index]!;
  if (yaml.isPair(item)) return entrySlot(text, item as Entry);
  const dash = dashOffset(collection, index);
  const afterMarker = dash === undefined ? item.range[0] : dash + 1;
  const end = isEmptyNode(item) ? afterMarker : contentEnd(text, item);
  return { start: dash ?? item.range[0], afterMarker, end, node: item };
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : Math.max(text.lastIndexOf("\n", offset - 1), text.lastIndexOf("\r", offset - 1)) + 1;
}

export function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/[\r\n]|$/);
}

export function lineBreakOf(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
}

export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === "";
}

/** White space that lines a new line up with the offset. */
export function indentAt(text: string, offset: number): string {
  return text.slice(lineStart(text, offset), offset).replace(/\S/g, " ");
}

export function indentOfLine(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))![0];
}

/** One level of indentation, as the file has it. */
export function indentUnit(text: string): string {
  return /^[ \t]+(?=[^\s#])/m.exec(text)?.[0] ?? "  ";
}

export function emptyLike(collection: Collection): object {
  return yaml.isMap(collection) ? {} : [];
}
