// The types of values whose attribute is `dynamic`.
import { elementShape, type Shape } from "../schema/shapes.js";
import { verbatimObject } from "../schema/type-json.js";
import { Dynamic, isRecord, isSequence, mapEntries, memberOf, type TfValue } from "./types.js";

function settledShape(shape: Shape, value: TfValue): Shape {
  if (value instanceof Dynamic) return value.shape;
  if (!isRecord(value) && !isSequence(value)) return shape;
  if (shape.kind === "object") {
    return verbatimObject(shape.fields.map(({ name, shape }) => [name, settledShape(shape, memberOf(value, name))]));
  }
  const items = Object.values(value) as TfValue[];
  if (shape.kind === "tuple") {
    return { kind: "tuple", elements: items.map((item, index) => settledShape(elementShape(shape, index), item)) };
  }
  if (!("element" in shape)) return shape;
  const elements = items.filter((item) => item !== null).map((item) => settledShape(shape.element, item));
  return { kind: shape.kind, element: elements.find(({ kind }) => kind !== "dynamic") ?? shape.element };
}

function bareValue(value: TfValue): TfValue {
  if (value instanceof Dynamic) return value.value;
  if (isSequence(value)) return value.map(bareValue);
  return isRecord(value) ? mapEntries(value, bareValue) : value;
}

/** Folds the types of any dynamic values inside into one outer type, as Terraform does. */
export function settleDynamic(shape: Shape, value: TfValue): Dynamic {
  return new Dynamic(settledShape(shape, value), bareValue(value));
}
