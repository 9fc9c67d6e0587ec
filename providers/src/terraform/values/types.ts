// Values as Terraform has them. What one means depends on its shape, which is always passed beside it.
import { getProperty, setProperty, UNKNOWN, type Unknown } from "@purlin/protocol/values";
import type { Field, ObjectShape, Shape } from "../schema/shapes.js";
import { typeJsonOf } from "../schema/type-json.js";

/** A number that a double cannot hold is its decimal text. */
export type TfValue = null | boolean | number | string | Unknown | Dynamic | readonly TfValue[] | TfObject;

/** An object, by Terraform's attribute names, or a map. */
export interface TfObject {
  readonly [name: string]: TfValue;
}

/** A value of a `dynamic` attribute, with the type that it turned out to have. */
export class Dynamic {
  constructor(
    readonly shape: Shape,
    readonly value: TfValue,
  ) {}

  /** As in Terraform's state. */
  toJSON(): unknown {
    return { type: typeJsonOf(this.shape), value: this.value };
  }
}

export function isSequence(value: TfValue): value is readonly TfValue[] {
  return Array.isArray(value);
}

export function isRecord(value: TfValue): value is TfObject {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject && value !== UNKNOWN && !(value instanceof Dynamic);
}

/** Null where there is no such member. */
export function memberOf(value: TfValue, key: string | number): TfValue {
  if (typeof key === "number") return isSequence(value) ? (value[key] ?? null) : null;
  return isRecord(value) ? (getProperty(value, key) ?? null) : null;
}

export function buildObject<T = TfValue>({ fields }: ObjectShape, valueOf: (field: Field) => T): Record<string, T> {
  const object: Record<string, T> = {};
  for (const field of fields) setProperty(object, field.name, valueOf(field));
  return object;
}

export function mapEntries<From, To>(
  record: Readonly<Record<string, From>>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  const converted: Record<string, To> = {};
  for (const key of Object.keys(record)) setProperty(converted, key, convert(record[key]!, key));
  return converted;
}

/** What a field holds when it is left out: no blocks is an empty collection, not null. */
export function absentValue({ form, shape, group }: Field): TfValue {
  if (form !== "block") return null;
  if (shape.kind === "object") return group ? buildObject(shape, absentValue) : null;
  return shape.kind === "map" ? {} : [];
}

export function hasUnknown(value: TfValue): boolean {
  if (value === UNKNOWN) return true;
  if (value instanceof Dynamic) return hasUnknown(value.value);
  return typeof value === "object" && value !== null && Object.values(value).some(hasUnknown);
}

export function withoutUnknowns(value: TfValue): TfValue {
  if (!hasUnknown(value)) return value;
  if (value instanceof Dynamic) return new Dynamic(value.shape, withoutUnknowns(value.value));
  if (isSequence(value)) return value.map(withoutUnknowns);
  return isRecord(value) ? mapEntries(value, withoutUnknowns) : null;
}
