// Encodes and decodes any message from its field table.
import type { BinaryReader, BinaryWriter } from "google-protobuf";
import { setProperty, type PropertyMap, type PropertyValue } from "../values/types.js";
import type { Field, FieldKind, MessageType, ScalarKind } from "./descriptors.js";
import { decodeStruct, decodeValue } from "./struct-reader.js";
import { encodeStruct, encodeValue } from "./struct-writer.js";

type Message = Record<string, unknown>;
/** The published types lack the options. */
type ReaderClass = new (bytes: Uint8Array, start: number, length: number, options: object) => BinaryReader;

let library: typeof import("google-protobuf") | undefined;

/** Loaded on first use: mocks and in-process clients never need it. */
function protobuf(): typeof import("google-protobuf") {
  return (library ??= require("google-protobuf") as typeof import("google-protobuf"));
}

/** A field with named parts. Taking a tuple apart runs an iterator, which is slow in code that is not yet optimized. */
interface Slot {
  readonly number: number;
  readonly name: string;
  readonly kind: FieldKind;
  readonly shape: Field[3];
}

interface Scalar {
  readonly zero: () => unknown;
  readonly read: (reader: BinaryReader) => unknown;
  readonly write: (writer: BinaryWriter, number: number, value: never) => void;
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

const NO_BYTES = new Uint8Array();

const SCALARS: Record<ScalarKind, Scalar> = {
  string: {
    zero: () => "",
    // The library's own `readString` drops a leading byte order mark.
    read: (reader) => asBuffer(reader.readBytes()).toString(),
    write: (writer, number, value: string) => writer.writeBytes(number, Buffer.from(value)),
  },
  bool: {
    zero: () => false,
    read: (reader) => reader.readBool(),
    write: (writer, number, value: boolean) => writer.writeBool(number, value),
  },
  int32: {
    zero: () => 0,
    read: (reader) => reader.readInt32(),
    write: (writer, number, value: number) => writer.writeInt32(number, value),
  },
  int64: {
    zero: () => 0,
    read: (reader) => reader.readInt64(),
    write: (writer, number, value: number) => writer.writeInt64(number, value),
  },
  double: {
    zero: () => 0,
    read: (reader) => reader.readDouble(),
    write: (writer, number, value: number) => writer.writeDouble(number, value),
  },
  bytes: {
    zero: () => NO_BYTES,
    // A copy, so that keeping it does not keep the whole message.
    read: (reader) => reader.readBytes().slice(),
    write: (writer, number, value: Uint8Array) => writer.writeBytes(number, value),
  },
  struct: {
    zero: () => ({}),
    read: (reader) => decodeStruct(reader.readBytes()),
    write: (writer, number, value: PropertyMap) => writer.writeBytes(number, encodeStruct(value)),
  },
  value: {
    zero: () => null,
    read: (reader) => decodeValue(reader.readBytes()),
    write: (writer, number, value: PropertyValue) => writer.writeBytes(number, encodeValue(value)),
  },
};

function zeroOf(kind: FieldKind): unknown {
  if (typeof kind === "string") return SCALARS[kind].zero();
  return typeof kind === "function" ? complete(kind(), {}) : kind[0];
}

function defaultOf({ kind, shape }: Slot): unknown {
  if (shape === undefined) return zeroOf(kind);
  if (shape === "optional") return undefined;
  return shape === "list" ? [] : {};
}

function writeItem(writer: BinaryWriter, number: number, kind: FieldKind, value: unknown): void {
  if (typeof kind === "string") SCALARS[kind].write(writer, number, value as never);
  else if (typeof kind !== "function") writer.writeEnum(number, kind.indexOf(value as string));
  else writer.writeMessage(number, value, () => writeFields(writer, kind(), value as Message));
}

function writeFields(writer: BinaryWriter, type: MessageType, message: Message): void {
  const { slots } = layoutOf(type);
  for (let index = 0; index < slots.length; index++) {
    const { number, name, kind, shape } = slots[index]!;
    const value = message[name];
    if (value === undefined || (shape === undefined && !value)) continue;
    if (shape === "list") {
      for (const item of value as unknown[]) writeItem(writer, number, kind, item);
    } else if (shape === "map") {
      for (const [key, item] of Object.entries(value as Message)) {
        if (item === undefined) continue;
        writer.writeMessage(number, value, () => {
          writeItem(writer, 1, "string", key);
          writeItem(writer, 2, kind, item);
        });
      }
    } else {
      writeItem(writer, number, kind, value);
    }
  }
}

export function encode<Init>(type: MessageType<unknown, Init>, message: NoInfer<Init>): Buffer {
  const writer = new (protobuf().BinaryWriter)();
  writeFields(writer, type, message as Message);
  return asBuffer(writer.getResultBuffer());
}

function readNested(reader: BinaryReader, type: MessageType): Message {
  let message: Message = {};
  reader.readMessage(undefined, () => (message = readFields(reader, type)));
  return message;
}

function readItem(reader: BinaryReader, kind: FieldKind): unknown {
  if (typeof kind === "string") return SCALARS[kind].read(reader);
  return typeof kind === "function" ? readNested(reader, kind()) : (kind[reader.readEnum()] ?? kind[0]);
}

/** A list of enum members may be packed, and may name members that are newer than we are. */
function readEnumList(reader: BinaryReader, members: readonly string[]): string[] {
  const numbers: number[] = [];
  (reader as BinaryReader & { readPackableEnumInto(into: number[]): void }).readPackableEnumInto(numbers);
  return numbers.flatMap((number) => members[number] ?? []);
}

interface Layout {
  readonly slots: readonly Slot[];
  readonly byNumber: readonly (Slot | undefined)[];
  /** The message type of each map field's entries. */
  readonly entries: readonly MessageType[];
  /** Copied for each message, so that all of one type have one hidden class. */
  readonly template: Message;
  /** The fields whose defaults are objects, which messages must not share. */
  readonly containers: readonly Slot[];
}

const layouts = new Map<MessageType, Layout>();

function layoutOf(type: MessageType): Layout {
  let layout = layouts.get(type);
  if (layout) return layout;
  const slots = type.fields.map(([number, name, kind, shape]): Slot => ({ number, name, kind, shape }));
  const byNumber: Slot[] = [];
  const entries: MessageType[] = [];
  for (const slot of slots) {
    const { number, name, kind, shape } = slot;
    byNumber[number] = slot;
    if (shape !== "map") continue;
    const key: Field = [1, "key", "string"];
    entries[number] = { name, fields: [key, [2, "value", kind]] };
  }
  const template = Object.fromEntries(slots.map((slot) => [slot.name, defaultOf(slot)]));
  const containers = slots.filter(({ name }) => typeof template[name] === "object");
  layouts.set(type, (layout = { slots, byNumber, entries, template, containers }));
  return layout;
}

function blank({ template, containers }: Layout): Message {
  const message = { ...template };
  for (const slot of containers) message[slot.name] = defaultOf(slot);
  return message;
}

function readFields(reader: BinaryReader, type: MessageType): Message {
  const layout = layoutOf(type);
  const message = blank(layout);
  while (reader.nextField()) {
    const slot = layout.byNumber[reader.getFieldNumber()];
    if (!slot) {
      reader.skipField();
      continue;
    }
    const { number, name, kind, shape } = slot;
    if (shape === "map") {
      const { key, value } = readNested(reader, layout.entries[number]!);
      setProperty(message[name] as Message, key as string, value);
    } else if (shape !== "list") {
      message[name] = readItem(reader, kind);
    } else if (typeof kind === "object") {
      (message[name] as unknown[]).push(...readEnumList(reader, kind));
    } else {
      (message[name] as unknown[]).push(readItem(reader, kind));
    }
  }
  return message;
}

export function decode<Read>(type: MessageType<Read>, bytes: Uint8Array): Read {
  const Reader = protobuf().BinaryReader as ReaderClass;
  // Otherwise each text and struct is copied before it is read.
  return readFields(new Reader(bytes, 0, bytes.length, { aliasBytesFields: true }), type) as Read;
}

function completeField({ kind, shape }: Slot, value: unknown): unknown {
  if (typeof kind !== "function") return value;
  if (shape === "list") return (value as unknown[]).map((item) => complete(kind(), item));
  if (shape !== "map") return complete(kind(), value);
  return Object.fromEntries(Object.entries(value as Message).map(([key, item]) => [key, complete(kind(), item)]));
}

/** Fills in defaults: what encoding and then decoding would give, without the bytes. */
export function complete<Read, Init>(type: MessageType<Read, Init>, init: NoInfer<Init>): Read {
  const layout = layoutOf(type);
  const message = blank(layout);
  for (const slot of layout.slots) {
    const value = (init as Message)[slot.name];
    if (value !== undefined) message[slot.name] = completeField(slot, value);
  }
  return message as Read;
}
