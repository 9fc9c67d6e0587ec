// Turns a change of one value into a change of as few bytes as possible.
import { escapeInJson, stringifyExact } from "../json.js";
import * as layout from "./layout.js";
import type { Collection, Slot } from "./layout.js";
import { entryIndex, nearestNode, type ParsedSettings } from "./parse.js";
import { valueAt, withValueAt, type ValuePath } from "./value-path.js";
import { withGoIntegers } from "./yaml-dialect.js";
import { yaml } from "./yaml.js";

export interface EditStyle {
  /** Writes text of several lines as a `|` block, which reads better but cannot stand everywhere. */
  readonly blockText: boolean;
  /** Leaves `key:` behind when a map loses its last entry, in place of `key: {}`. */
  readonly leaveBare: boolean;
}

/** JSON leaves these bare, and Pulumi's YAML reader refuses them or takes them for line breaks. */
const UNSAFE_CHARACTERS = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

export class TextEditor {
  private readonly text: string;
  private readonly lineBreak: string;

  constructor(
    private readonly parsed: ParsedSettings,
    private readonly style: EditStyle,
  ) {
    this.text = parsed.text;
    this.lineBreak = layout.lineBreakOf(parsed.text);
  }

  /** The file's new text. `undefined` removes the value. */
  edit(path: ValuePath, value: unknown): string {
    const changed = withValueAt(this.parsed.value, path, value);
    const { node, depth } = nearestNode(this.parsed.root, path);
    if (depth === path.length && value === undefined) return this.remove(path);
    const reached = path.slice(0, depth);
    const step = path[depth];
    const fitsStep = yaml.isCollection(node) && yaml.isMap(node) === (typeof step === "string");
    if (step === undefined || !fitsStep || node.items.length === 0) {
      return this.replace(reached, valueAt(changed, reached));
    }
    return this.append(node, step, valueAt(changed, [...reached, step]));
  }

  private splice(start: number, end: number, inserted: string, indent = ""): string {
    const lines = inserted.replace(/\n(?!\n)/g, `\n${indent}`).replaceAll("\n", this.lineBreak);
    return this.text.slice(0, start) + lines + this.text.slice(end);
  }

  private asBlock(value: unknown): string {
    const json = stringifyExact(value);
    // A bare `<<` would be read as a merge.
    const needsQuotes = json.search(UNSAFE_CHARACTERS) !== -1 || json.includes('"<<"');
    const blockText = this.style.blockText && !needsQuotes;
    const text = yaml.stringify(value, {
      customTags: withGoIntegers,
      // Text such as `no` is then quoted, for readers of the older dialect.
      compat: "yaml-1.1",
      blockQuote: blockText ? "literal" : false,
      doubleQuotedAsJSON: true,
      defaultStringType: blockText ? "PLAIN" : "QUOTE_DOUBLE",
      defaultKeyType: needsQuotes ? "QUOTE_DOUBLE" : "PLAIN",
      aliasDuplicateObjects: false,
      indent: layout.indentUnit(this.text).length,
      lineWidth: 0,
    });
    return escapeInJson(text.slice(0, -1), UNSAFE_CHARACTERS);
  }

  private asFlow(value: unknown): string {
    const indent = this.parsed.isJson ? layout.indentUnit(this.text) : "";
    return escapeInJson(stringifyExact(value, { indent }), UNSAFE_CHARACTERS);
  }

  private place(path: ValuePath): { parent: Collection; index: number; slot: Slot } {
    const parent = nearestNode(this.parsed.root, path.slice(0, -1)).node as Collection;
    const step = path.at(-1)!;
    const index = yaml.isMap(parent) ? entryIndex(parent.items, step) : Number(step);
    return { parent, index, slot: layout.slotOf(this.text, parent, index) };
  }

  private replaceRoot(value: unknown): string {
    const { root, isJson } = this.parsed;
    const written = isJson ? this.asFlow(value) : this.asBlock(value);
    if (root && !layout.isEmptyNode(root)) {
      return this.splice(root.range[0], layout.contentEnd(this.text, root), written);
    }
    const gap = /(^|[\r\n])$/.test(this.text) ? "" : "\n";
    return this.splice(this.text.length, this.text.length, `${gap}${written}\n`);
  }

  private replace(path: ValuePath, value: unknown): string {
    if (path.length === 0) return this.replaceRoot(value);
    const { parent, slot } = this.place(path);
    const written = layout.isEmptyNode(slot.node) ? undefined : slot.node!;
    if (parent.flow) {
      const indent = layout.indentOfLine(this.text, slot.start);
      if (written) return this.splice(written.range[0], slot.end, this.asFlow(value), indent);
      return this.splice(slot.afterMarker, slot.end, ` ${this.asFlow(value)}`, indent);
    }
    const tail = yaml.isMap(parent)
      ? this.asBlock({ k: value }).replace(/^"?k"?:/, "")
      : this.asBlock([value]).slice(1);
    const swapsScalars = yaml.isScalar(written) && !written.tag && !tail.includes("\n");
    if (swapsScalars) return this.splice(written.range[0], slot.end, tail.trimStart());
    const anchor = written?.anchor ? ` &${written.anchor}` : "";
    return this.splice(slot.afterMarker, slot.end, anchor + tail, layout.indentAt(this.text, slot.start));
  }

  private append(parent: Collection, step: string | number, value: unknown): string {
    const last = layout.slotOf(this.text, parent, parent.items.length - 1);
    if (parent.flow) {
      const key = yaml.isMap(parent) ? `${this.asFlow(step)}: ` : "";
      const gap = layout.startsLine(this.text, last.start) ? "\n" : " ";
      const indent = layout.indentOfLine(this.text, last.start);
      return this.splice(last.end, last.end, `,${gap}${key}${this.asFlow(value)}`, indent);
    }
    const at = layout.lineEnd(this.text, last.end);
    const written = this.asBlock(yaml.isMap(parent) ? { [step]: value } : [value]);
    return this.splice(at, at, `\n${written}`, layout.indentAt(this.text, last.start));
  }

  private remove(path: ValuePath): string {
    const { parent, index, slot } = this.place(path);
    const mayVanish = !parent.flow && (path.length === 1 || this.style.leaveBare);
    if (parent.items.length === 1 && !mayVanish) return this.replace(path.slice(0, -1), layout.emptyLike(parent));
    if (!parent.flow && layout.startsLine(this.text, slot.start)) return this.removeLines(slot);
    if (index + 1 < parent.items.length) {
      return this.splice(slot.start, layout.slotOf(this.text, parent, index + 1).start, "");
    }
    return this.splice(layout.slotOf(this.text, parent, index - 1).end, slot.end, "");
  }

  private removeLines(slot: Slot): string {
    const before = this.text.slice(0, layout.lineStart(this.text, slot.start));
    const after = this.text.slice(layout.lineEnd(this.text, slot.end));
    if (after === "") return before.replace(/(\r\n|\r|\n)$/, "");
    return before + after.replace(/^(\r\n|\r|\n)/, "");
  }
}
