// Values to and from the msgpack that plugins speak.
import { Decoder, Encoder, ExtData } from "@msgpack/msgpack";
import { getProperty, MAX_VALUE_DEPTH, UNKNOWN } from "@purlin/protocol/values";
import type { Encoded, EncodedInit } from "../plugin/messages.js";
import { elementShape, type Shape } from "../schema/shapes.js";
import { dynamicShape, typeJsonOf, type TypeJson } from "../schema/type-json.js";
import { settleDynamic } from "./dynamic.js";
import { fromDecimal, fromDouble, fromInteger, toWireNumber } from "./numbers.js";
import { absentValue, buildObject, Dynamic, mapEntries, memberOf, type TfObject, type TfValue } from "./types.js";

const WIRE_UNKNOWN = new ExtData(0, Uint8Array.of(0));

// The library refuses the key `__proto__`, so it is read under a name that no UTF-8 decodes to.
const PROTO_KEY = "__proto__";
const PROTO_STAND_IN = "\uD800";

const encoder = new Encoder({ useBigInt64: true, maxDepth: 2 * MAX_VALUE_DEPTH });
// The library would drop the byte order mark of a long string or key, so it hands over the bytes of both.
const decoder = new Decoder({
  useBigInt64: true,
  rawStrings: true,
  keyDecoder: {
    canBeCached: () => true,
    decode(bytes, offset, length) {
      const key = textOf(bytes.subarray(offset, offset + length));
      return key === PROTO_KEY ? PROTO_STAND_IN : key;
    },
  },
});

function textOf({ buffer, byteOffset, length }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, length).toString();
}

function toWire(shape: Shape, value: TfValue): unknown {
  if (value === null) return null;
  if (value === UNKNOWN) return WIRE_UNKNOWN;
  if (value instanceof Dynamic) {
    return [Buffer.from(JSON.stringify(typeJsonOf(value.shape))), toWire(value.shape, value.value)];
  }
  switch (shape.kind) {
    case "number":
      return toWireNumber(value as number | string);
    case "list":
    case "set":
    case "tuple":
      return (value as TfValue[]).map((item, index) => toWire(elementShape(shape, index), item));
    case "map":
      return mapEntries(value as TfObject, (item) => toWire(shape.element, item));
    case "object":
      return buildObject(shape, (field) => toWire(field.shape, memberOf(value, field.name)));
    default:
      return value;
  }
}

export function encodeValue(shape: Shape, value: TfValue): EncodedInit {
  return { msgpack: encoder.encode(toWire(shape, value)) };
}

function readNumber(raw: unknown): TfValue {
  if (typeof raw === "bigint") return fromInteger(raw);
  return typeof raw === "string" ? (fromDecimal(raw) ?? raw) : fromDouble(raw as number);
}

function readDynamic(raw: unknown): Dynamic {
  const { type, value } = Array.isArray(raw)
    ? { type: JSON.parse(textOf(raw[0] as Uint8Array)) as TypeJson, value: raw[1] as unknown }
    : (raw as { type: TypeJson; value: unknown });
  const shape = dynamicShape(type);
  return settleDynamic(shape, fromWire(shape, value));
}

function withTrueKeys(raw: unknown): Record<string, unknown> {
  const record = raw as Record<string, unknown>;
  if (!(PROTO_STAND_IN in record)) return record;
  const entries = Object.entries(record);
  return Object.fromEntries(entries.map(([key, item]) => [key === PROTO_STAND_IN ? PROTO_KEY : key, item]));
}

function fromWire(shape: Shape, raw: unknown): TfValue {
  if (raw === null || raw === undefined) return null;
  // Every extension is an unknown. Newer ones add hints about the value, which may be ignored.
  if (raw instanceof ExtData) return UNKNOWN;
  if (raw instanceof Uint8Array) return fromWire(shape, textOf(raw));
  switch (shape.kind) {
    case "number":
      return readNumber(raw);
    case "dynamic":
      return readDynamic(raw);
    case "list":
    case "set":
    case "tuple":
      return (raw as unknown[]).map((item, index) => fromWire(elementShape(shape, index), item));
    case "map":
      return mapEntries(withTrueKeys(raw), (item) => fromWire(shape.element, item));
    case "object": {
      const record = withTrueKeys(raw);
      return buildObject(
        shape,
        (field) => fromWire(field.shape, getProperty(record, field.name)) ?? absentValue(field),
      );
    }
    default:
      return raw as string | boolean;
  }
}

export function decodeValue(shape: Shape, encoded: Encoded | undefined): TfValue {
  if (encoded?.msgpack.length) return fromWire(shape, decoder.decode(encoded.msgpack));
  return encoded?.json.length ? fromWire(shape, JSON.parse(textOf(encoded.json))) : null;
}
