// Terraform's paths to attributes, as paths to properties.
import { UNKNOWN, type PropertyPath } from "@purlin/protocol/values";
import type { PathStep, ValuePath } from "../plugin/messages.js";
import { DYNAMIC, elementShape, fieldNamed, isSingle, type Shape } from "../schema/shapes.js";
import { Dynamic, memberOf, type TfValue } from "./types.js";

const keyOf = (step: PathStep): string | number | undefined => step.attribute ?? step.key ?? step.index;

function itemShape(shape: Shape, key: string | number): Shape {
  return "element" in shape || shape.kind === "tuple" ? elementShape(shape, Number(key)) : DYNAMIC;
}

/** The path stops at a set, since Terraform's order of its elements is not the program's. */
export function toPropertyPath(root: Shape, path: ValuePath | undefined): PropertyPath {
  const properties: (string | number)[] = [];
  let shape = root;
  let unwrapped = false;
  for (const key of (path?.steps ?? []).map(keyOf)) {
    if (key === undefined || (shape.kind === "set" && !unwrapped)) break;
    // Old providers leave the index of a lone block out of a path.
    if (typeof key === "string" && unwrapped && "element" in shape) shape = shape.element;
    if (shape.kind === "object") {
      const field = fieldNamed(shape, String(key));
      if (!field) break;
      properties.push(field.property);
      shape = field.shape;
      unwrapped = isSingle(field);
      continue;
    }
    if (!unwrapped) properties.push(key);
    shape = itemShape(shape, key);
    unwrapped = false;
  }
  return properties;
}

export interface Place {
  readonly shape: Shape;
  readonly value: TfValue;
  readonly isWriteOnly: boolean;
}

/** What lies at a path, or at the first set or unknown on the way there. */
export function valueAt(root: Shape, rootValue: TfValue, path: ValuePath): Place {
  let [shape, value] = [root, rootValue];
  let isWriteOnly = false;
  for (const key of path.steps.map(keyOf)) {
    if (value instanceof Dynamic) [shape, value] = [value.shape, value.value];
    if (key === undefined || shape.kind === "set" || value === UNKNOWN) break;
    const field = shape.kind === "object" ? fieldNamed(shape, String(key)) : undefined;
    isWriteOnly ||= field?.writeOnly === true;
    shape = field?.shape ?? itemShape(shape, key);
    value = memberOf(value, key);
  }
  return { shape, value, isWriteOnly };
}
