import { fromSignatureForm, isUnknownText } from "../values/signatures.js";
import { setProperty, UNKNOWN, type PropertyMap, type PropertyValue } from "../values/types.js";
import { checkDepth } from "../values/walk.js";
import * as tags from "./struct-tags.js";

function damaged(): Error {
  return new Error("The bytes are not a valid google.protobuf.Struct.");
}

/** Each method reads up to `end`, the offset at which the enclosing field stops. */
class StructReader {
  private readonly bytes: Buffer;
  private offset = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  struct(end: number, depth: number): PropertyMap {
    checkDepth(depth);
    const map: Record<string, PropertyValue> = {};
    while (this.offset < end) {
      if (this.bytes[this.offset++] !== tags.STRUCT_ENTRY) throw damaged();
      const entryEnd = this.fieldEnd(end);
      let key = "";
      let value: PropertyValue = null;
      while (this.offset < entryEnd) {
        const tag = this.bytes[this.offset++];
        if (tag === tags.ENTRY_KEY) key = this.text(entryEnd);
        else if (tag === tags.ENTRY_VALUE) value = this.value(this.fieldEnd(entryEnd), depth + 1);
        else throw damaged();
      }
      setProperty(map, key, value);
    }
    return map;
  }

  value(end: number, depth: number): PropertyValue {
    let value: PropertyValue = null;
    while (this.offset < end) value = this.valueField(end, depth);
    if (this.offset > end) throw damaged();
    return value;
  }

  private valueField(end: number, depth: number): PropertyValue {
    switch (this.bytes[this.offset++]) {
      case tags.VALUE_STRING: {
        const text = this.text(end);
        return isUnknownText(text) ? UNKNOWN : text;
      }
      case tags.VALUE_NUMBER:
        this.offset += 8;
        return this.bytes.readDoubleLE(this.offset - 8);
      case tags.VALUE_BOOL:
        return this.varint() !== 0;
      case tags.VALUE_NULL:
        this.varint();
        return null;
      case tags.VALUE_STRUCT:
        return fromSignatureForm(this.struct(this.fieldEnd(end), depth));
      case tags.VALUE_LIST:
        return this.list(this.fieldEnd(end), depth);
      default:
        throw damaged();
    }
  }

  private list(end: number, depth: number): PropertyValue[] {
    checkDepth(depth);
    const items: PropertyValue[] = [];
    while (this.offset < end) {
      if (this.bytes[this.offset++] !== tags.LIST_ITEM) throw damaged();
      items.push(this.value(this.fieldEnd(end), depth + 1));
    }
    return items;
  }

  private text(limit: number): string {
    const end = this.fieldEnd(limit);
    const text = this.bytes.toString(undefined, this.offset, end);
    this.offset = end;
    return text;
  }

  private fieldEnd(limit: number): number {
    const size = this.varint();
    if (!(this.offset + size <= limit)) throw damaged();
    return this.offset + size;
  }

  private varint(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 0x80) {
      const byte = this.bytes[this.offset++];
      if (byte === undefined) throw damaged();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }
}

export function decodeStruct(bytes: Uint8Array): PropertyMap {
  return new StructReader(bytes).struct(bytes.length, 0);
}

export function decodeValue(bytes: Uint8Array): PropertyValue {
  return new StructReader(bytes).value(bytes.length, 0);
}
