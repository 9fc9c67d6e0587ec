// Turns a new value for a file into a change of as few bytes as possible, in one pass however much has changed.
import { isObject, ownField, stringifyExact, type JsonObject } from "@purlin/support";
import { entryIndex, escapeUnsafeCharacters, formatYaml, keyText, yaml } from "@purlin/support/yaml";
import type { ParsedNode, YAMLMap } from "yaml";
import { isSameValue } from "./compare.js";
import { isEmptyNode, Layout, type Collection, type Slot } from "./layout.js";
import type { ParsedSettings } from "./parse.js";

export interface EditStyle {
  /** Writes text of several lines as a `|` block. */
  readonly blockText: boolean;
  /** Gives an alias or a merged key a value of its own. Without it, they are left to follow their anchor. */
  readonly detachAliases: boolean;
}

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** What becomes of the items of one map or list. */
interface ItemChanges {
  /** The items that stay, by index, with their old and new values. */
  readonly kept: ReadonlyMap<number, readonly [unknown, unknown]>;
  readonly added: JsonObject | readonly unknown[];
}

/** With its colon, if it is a key. */
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*":?/g;
/** YAML takes a longer key only after a question mark. */
const LONGEST_KEY = 1000;
const UNCHANGED = [null, null] as const;

function listChanges(old: readonly unknown[], wanted: readonly unknown[]): ItemChanges {
  const kept = new Map<number, [unknown, unknown]>();
  for (const [index, item] of old.entries()) {
    const mayGo = old.length - index > wanted.length - kept.size;
    if (!mayGo || isSameValue(item, wanted[kept.size])) kept.set(index, [item, wanted[kept.size]]);
  }
  return { kept, added: wanted.slice(kept.size) };
}

export class TextEditor {
  private readonly layout: Layout;
  private readonly splices: Splice[] = [];

  constructor(
    private readonly parsed: ParsedSettings,
    private readonly style: EditStyle,
  ) {
    this.layout = new Layout(parsed);
  }

  /** The file's new text. */
  rewrite(wanted: unknown): string {
    const { root, value, text } = this.parsed;
    if (!this.editInside(root, value, wanted, 0)) this.replaceRoot(wanted);
    const { lineBreak, terminated } = this.layout;
    const pieces: string[] = [];
    let copied = 0;
    for (const splice of this.splices.sort((left, right) => left.start - right.start)) {
      pieces.push(terminated.slice(copied, splice.start), splice.text.replaceAll("\n", lineBreak));
      copied = splice.end;
    }
    const edited = pieces.join("") + terminated.slice(copied);
    return terminated === text ? edited : edited.replace(/(\r\n|\r|\n)$/, "");
  }

  private splice(start: number, end: number, inserted = "", indent = ""): void {
    this.splices.push({ start, end, text: inserted.replace(/\n(?!\n|$)/g, `\n${indent}`) });
  }

  private asBlock(value: unknown): string {
    // A block at the end of a file with no final line break would lose its own.
    const blockText = this.style.blockText && this.layout.terminated.length === this.parsed.text.length;
    return formatYaml(value, { blockText, indent: this.layout.indentUnit.length });
  }

  private asFlow(value: unknown): string {
    const indent = this.parsed.isJson ? this.layout.indentUnit : "";
    return this.markLongKeys(escapeUnsafeCharacters(stringifyExact(value, { indent })));
  }

  private markLongKeys(json: string): string {
    if (this.parsed.isJson) return json;
    return json.replace(JSON_STRING, (found) =>
      found.endsWith(":") && found.length > LONGEST_KEY ? `? ${found}` : found,
    );
  }

  private mapChanges(node: YAMLMap.Parsed, old: JsonObject, wanted: JsonObject): ItemChanges {
    const kept = new Map<number, readonly [unknown, unknown]>();
    for (const [index, entry] of node.items.entries()) {
      const key = keyText(entry);
      const value = key === undefined ? null : ownField(wanted, key);
      const counts = key !== undefined && entryIndex(node.items, key) === index;
      if (value !== undefined) kept.set(index, counts ? [ownField(old, key), value] : UNCHANGED);
    }
    const added = Object.entries(wanted).filter(([key, value]) => {
      if (entryIndex(node.items, key) !== undefined || isSameValue(ownField(old, key), value)) return false;
      return this.style.detachAliases || !Object.hasOwn(old, key);
    });
    return { kept, added: Object.fromEntries(added) };
  }

  private changesOf(node: Collection, old: unknown, wanted: unknown): ItemChanges | undefined {
    if (yaml.isMap(node)) return isObject(wanted) ? this.mapChanges(node, old as JsonObject, wanted) : undefined;
    return Array.isArray(wanted) ? listChanges(old as unknown[], wanted) : undefined;
  }

  /** Changes the items of a map or a list where they stand, if it can. */
  private editInside(node: ParsedNode | null, old: unknown, wanted: unknown, depth: number): boolean {
    if (!yaml.isCollection(node) || node.items.length === 0) return false;
    const changes = this.changesOf(node, old, wanted);
    if (!changes) return false;
    const { kept, added } = changes;
    const adds = Object.keys(added).length > 0;
    if (kept.size === 0) {
      const hasOwnLines = !node.flow && this.layout.startsLine(this.layout.slotOf(node, 0).start);
      // A section such as `config:` is left bare, as it was before its first key.
      const mayBeBare = yaml.isMap(node) && depth <= 1;
      if (!hasOwnLines || !(adds || mayBeBare)) return false;
    }
    for (const [index, [before, after]] of kept) {
      if (!isSameValue(before, after)) this.editItem(node, index, before, after, depth + 1);
    }
    this.removeOthers(node, kept);
    if (adds) this.append(node, added);
    return true;
  }

  private editItem(parent: Collection, index: number, old: unknown, wanted: unknown, depth: number): void {
    const slot = this.layout.slotOf(parent, index);
    if (yaml.isAlias(slot.node) && !this.style.detachAliases) return;
    if (this.editInside(slot.node, old, wanted, depth)) return;
    if (parent.flow) this.replaceInFlow(slot, wanted);
    else this.replaceInBlock(parent, slot, wanted);
  }

  private replaceRoot(value: unknown): void {
    const { root, isJson } = this.parsed;
    const written = isJson ? `${this.asFlow(value)}\n` : this.asBlock(value);
    const end = this.layout.terminated.length;
    if (root && !isEmptyNode(root)) this.splice(root.range[0], this.layout.contentEnd(root), written.slice(0, -1));
    else this.splice(end, end, written);
  }

  private replaceInFlow({ node, start, afterMarker, end }: Slot, value: unknown): void {
    const indent = this.layout.indentOfLine(start);
    if (node && !isEmptyNode(node)) this.splice(node.range[0], end, this.asFlow(value), indent);
    else this.splice(afterMarker, end, ` ${this.asFlow(value)}`, indent);
  }

  private replaceInBlock(parent: Collection, slot: Slot, value: unknown): void {
    const written = isEmptyNode(slot.node) ? undefined : slot.node!;
    const item = yaml.isMap(parent) ? this.asBlock({ k: value }).slice("k:".length) : this.asBlock([value]).slice(1);
    const tail = item.slice(0, -1);
    if (yaml.isScalar(written) && !written.tag && !tail.includes("\n")) {
      return this.splice(written.range[0], slot.end, tail.trimStart());
    }
    const anchor = written?.anchor ? ` &${written.anchor}` : "";
    this.splice(slot.afterMarker, slot.end, anchor + tail, this.layout.indentAt(slot.start));
  }

  private append(parent: Collection, added: ItemChanges["added"]): void {
    const { layout } = this;
    const last = layout.slotOf(parent, parent.items.length - 1);
    if (!parent.flow) {
      const [at, indent] = [layout.nextLineStart(last.end), layout.indentAt(last.start)];
      return this.splice(at, at, indent + this.asBlock(added), indent);
    }
    const gap = layout.startsLine(last.start) ? "\n" : " ";
    const items = Object.entries(added).map(([key, value]) => {
      const label = yaml.isMap(parent) ? this.markLongKeys(`${this.asFlow(key)}: `) : "";
      return `,${gap}${label}${this.asFlow(value)}`;
    });
    this.splice(last.end, last.end, items.join(""), layout.indentOfLine(last.start));
  }

  /** Removes each run of items that are not kept. */
  private removeOthers(parent: Collection, kept: ItemChanges["kept"]): void {
    let first = 0;
    for (const next of [...kept.keys(), parent.items.length]) {
      if (next > first) this.removeRun(parent, first, next);
      first = next + 1;
    }
  }

  private removeRun(parent: Collection, first: number, next: number): void {
    const { layout } = this;
    const slot = (index: number): Slot => layout.slotOf(parent, index);
    if (!parent.flow && layout.startsLine(slot(first).start)) {
      // One at a time, so that the comments between them stay.
      for (let index = first; index < next; index++) {
        this.splice(layout.lineStart(slot(index).start), layout.nextLineStart(slot(index).end));
      }
    } else if (next < parent.items.length) this.splice(slot(first).start, slot(next).start);
    else this.splice(slot(first - 1).end, slot(next - 1).end);
  }
}
