import { UNKNOWN } from "@purlin/protocol/values";
import { elementShape, type ObjectShape, type Shape } from "../schema/shapes.js";
import { typeJsonOf } from "../schema/type-json.js";
import {
  buildObject,
  Dynamic,
  hasUnknown,
  isRecord,
  isSequence,
  memberOf,
  type TfObject,
  type TfValue,
} from "./types.js";

/** Text that is the same for equal values, whatever the order of their sets and maps. */
export function fingerprint(shape: Shape, value: TfValue): string {
  if (value === UNKNOWN) return "?";
  if (value instanceof Dynamic) return JSON.stringify(typeJsonOf(value.shape)) + fingerprint(value.shape, value.value);
  if (isSequence(value) && (shape.kind === "list" || shape.kind === "set" || shape.kind === "tuple")) {
    const items = value.map((item, index) => fingerprint(elementShape(shape, index), item));
    return `[${(shape.kind === "set" ? [...new Set(items)].sort() : items).join()}]`;
  }
  if (isRecord(value) && shape.kind === "map") {
    const entries = Object.entries(value).map(([key, item]) => JSON.stringify(key) + fingerprint(shape.element, item));
    return `{${entries.sort().join()}}`;
  }
  if (isRecord(value) && shape.kind === "object") {
    return `{${shape.fields.map((field) => fingerprint(field.shape, memberOf(value, field.name))).join()}}`;
  }
  return JSON.stringify(value);
}

/** A value with an unknown in it equals nothing. */
export function sameValue(shape: Shape, left: TfValue, right: TfValue): boolean {
  if (hasUnknown(left)) return false;
  if (left === right) return true;
  return typeof left === "object" && fingerprint(shape, left) === fingerprint(shape, right);
}

/** The elements of a set, each once. Unknown ones may yet differ, so they all stay. */
export function distinct(element: Shape, items: readonly TfValue[]): TfValue[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    if (hasUnknown(item)) return true;
    const key = fingerprint(element, item);
    return !seen.has(key) && seen.add(key);
  });
}

/** `next`, with each attribute that has not changed just as it is in `prior`. */
export function keepOrder(shape: ObjectShape, next: TfObject, prior: TfObject): TfObject {
  return buildObject(shape, ({ name, shape: member }) => {
    return sameValue(member, memberOf(next, name), memberOf(prior, name))
      ? memberOf(prior, name)
      : memberOf(next, name);
  });
}
