// Property values are most of every message, so they go straight to bytes. See docs/performance.md.
import { toSignatureForm } from "../values/signatures.js";
import { isList, isSpecial, type PropertyMap, type PropertyValue } from "../values/types.js";
import { checkDepth } from "../values/walk.js";
import * as tags from "./struct-tags.js";

const FIRST_SIZE = 2048;
/** Up to this length, a loop copies ASCII faster than a call into Node. */
const SHORT_TEXT = 64;
const LONGEST_HEADER = 6;

class StructWriter {
  private bytes = Buffer.allocUnsafe(FIRST_SIZE);
  private length = 0;

  result(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  struct(map: PropertyMap, depth: number): void {
    checkDepth(depth);
    for (const key of Object.keys(map)) {
      const value = map[key];
      if (value === undefined) continue;
      const entry = this.open(tags.STRUCT_ENTRY);
      this.text(tags.ENTRY_KEY, key);
      this.member(tags.ENTRY_VALUE, value, depth);
      this.close(entry);
    }
  }

  value(value: PropertyValue, depth: number): void {
    if (typeof value === "string") {
      this.text(tags.VALUE_STRING, value);
    } else if (typeof value === "number") {
      this.reserve(9);
      this.bytes[this.length] = tags.VALUE_NUMBER;
      this.length = this.bytes.writeDoubleLE(value, this.length + 1);
    } else if (typeof value === "boolean" || value == null) {
      this.reserve(2);
      this.bytes[this.length++] = value == null ? tags.VALUE_NULL : tags.VALUE_BOOL;
      this.bytes[this.length++] = value ? 1 : 0;
    } else if (isList(value)) {
      checkDepth(depth);
      const list = this.open(tags.VALUE_LIST);
      for (const item of value) this.member(tags.LIST_ITEM, item, depth);
      this.close(list);
    } else if (isSpecial(value)) {
      this.value(toSignatureForm(value), depth);
    } else {
      const struct = this.open(tags.VALUE_STRUCT);
      this.struct(value, depth);
      this.close(struct);
    }
  }

  private member(tag: number, value: PropertyValue, depth: number): void {
    const start = this.open(tag);
    this.value(value, depth + 1);
    this.close(start);
  }

  private text(tag: number, text: string): void {
    if (text.length <= SHORT_TEXT && this.shortAscii(tag, text)) return;
    const size = Buffer.byteLength(text);
    this.reserve(size + LONGEST_HEADER);
    this.bytes[this.length] = tag;
    this.length = this.varintAt(this.length + 1, size);
    this.length += this.bytes.write(text, this.length, size);
  }

  private shortAscii(tag: number, text: string): boolean {
    this.reserve(text.length + 2);
    const { bytes } = this;
    let end = this.length;
    bytes[end++] = tag;
    bytes[end++] = text.length;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > 0x7f) return false;
      bytes[end++] = code;
    }
    this.length = end;
    return true;
  }

  /** Starts a field whose size is not known yet, leaving one byte for it. Returns where its content starts. */
  private open(tag: number): number {
    this.reserve(2);
    this.bytes[this.length] = tag;
    return (this.length += 2);
  }

  private close(start: number): void {
    const size = this.length - start;
    if (size > 0x7f) {
      const extraBytes = Math.floor((31 - Math.clz32(size)) / 7);
      this.reserve(extraBytes);
      this.bytes.copyWithin(start + extraBytes, start, this.length);
      this.length += extraBytes;
    }
    this.varintAt(start - 1, size);
  }

  private varintAt(offset: number, value: number): number {
    let end = offset;
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.bytes[end++] = (rest & 0x7f) | 0x80;
    this.bytes[end++] = rest;
    return end;
  }

  private reserve(size: number): void {
    if (this.length + size <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(Math.max(this.bytes.length * 2, this.length + size + FIRST_SIZE));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }
}

/** The bytes of a `google.protobuf.Struct`. */
export function encodeStruct(map: PropertyMap): Buffer {
  const writer = new StructWriter();
  writer.struct(map, 0);
  return writer.result();
}

/** The bytes of a `google.protobuf.Value`. */
export function encodeValue(value: PropertyValue): Buffer {
  const writer = new StructWriter();
  writer.value(value, 0);
  return writer.result();
}
