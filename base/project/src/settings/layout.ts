// Where the parts of a parsed file start and end, and how it is indented.
import { yaml, type Entry } from "@purlin/support/yaml";
import type { ParsedNode, YAMLMap, YAMLSeq } from "yaml";
import type { ParsedSettings } from "./parse.js";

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

function dashOffsets({ srcToken }: Collection): number[] {
  if (srcToken?.type !== "block-seq") return [];
  const dashes = srcToken.items.flatMap((item) => item.start.filter((token) => token.type === "seq-item-ind"));
  return dashes.map((dash) => dash.offset);
}

export class Layout {
  readonly lineBreak: string;
  /** One level of indentation, as the file has it. */
  readonly indentUnit: string;
  /** The text with a line break after its last line, so that every line can be treated alike. */
  readonly terminated: string;
  private readonly dashes = new Map<Collection, readonly number[]>();

  constructor(private readonly parsed: ParsedSettings) {
    const { text, isJson } = parsed;
    this.lineBreak = /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
    this.indentUnit = (isJson ? /^[ \t]+(?=\S)/m : /^ {2,8}(?=[^\s#])/m).exec(text)?.[0] ?? "  ";
    this.terminated = text === "" || /[\r\n]/.test(text.at(-1)!) ? text : text + this.lineBreak;
  }

  contentEnd(node: ParsedNode): number {
    if (yaml.isCollection(node) && !node.flow) return this.slotOf(node, node.items.length - 1).end;
    const written = this.parsed.text.slice(node.range[0], node.range[1]);
    // The blank lines after a `|+` scalar are part of its value.
    const keepsBlankLines = yaml.isScalar(node) && /^[|>]\d?\+/.test(written);
    if (keepsBlankLines) return node.range[0] + written.replace(/(\r\n|\r|\n)$/, "").length;
    let length = written.length;
    while (/[ \t\r\n]/.test(written[length - 1] ?? "")) length--;
    return node.range[0] + length;
  }

  slotOf(collection: Collection, index: number): Slot {
    const item = collection.items[index]!;
    if (yaml.isPair(item)) return this.entrySlot(item as Entry);
    if (!this.dashes.has(collection)) this.dashes.set(collection, dashOffsets(collection));
    const dash = this.dashes.get(collection)![index];
    const afterMarker = dash === undefined ? item.range[0] : dash + 1;
    const end = isEmptyNode(item) ? afterMarker : this.contentEnd(item);
    return { start: dash ?? item.range[0], afterMarker, end, node: item };
  }

  lineStart(offset: number): number {
    return this.parsed.lines.lineStart(offset);
  }

  nextLineStart(offset: number): number {
    return this.parsed.lines.nextLineStart(offset) ?? this.terminated.length;
  }

  startsLine(offset: number): boolean {
    return this.lineBefore(offset).trim() === "";
  }

  /** White space that lines a new line up with the offset. */
  indentAt(offset: number): string {
    return this.lineBefore(offset).replace(/\S/g, " ");
  }

  indentOfLine(offset: number): string {
    return /^[ \t]*/.exec(this.lineBefore(offset))![0];
  }

  private lineBefore(offset: number): string {
    return this.parsed.text.slice(this.lineStart(offset), offset);
  }

  private entrySlot({ key, value, srcToken }: Entry): Slot {
    const colon = srcToken?.sep?.find((token) => token.type === "map-value-ind");
    const prefix = srcToken?.start.find((token) => ["anchor", "tag", "explicit-key-ind"].includes(token.type));
    const afterMarker = colon ? colon.offset + 1 : key.range[1];
    const end = value && !isEmptyNode(value) ? this.contentEnd(value) : afterMarker;
    return { start: prefix?.offset ?? key.range[0], afterMarker, end, node: value };
  }
}
