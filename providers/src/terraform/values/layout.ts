// Terraform's state JSON, rebuilt from a resource's outputs without the schema that made them.
// A newer provider upgrades old state by its old attribute names, and its schema no longer has those.
import { getProperty, isList, isMap, setProperty, type PropertyValue } from "@purlin/protocol/values";
import { snakeCase } from "../schema/property-names.js";
import { elementShape, isSingle, type ObjectShape, type Shape } from "../schema/shapes.js";
import { typeJsonOf, type TypeJson } from "../schema/type-json.js";
import { Dynamic, isRecord, isSequence, mapEntries, memberOf, type TfObject, type TfValue } from "./types.js";

/** Where a value differs from the rule that an object's keys are its attributes in camel case. Arrays share one. */
export interface Layout {
  /** Terraform's name. */
  name?: string;
  /** A `single` object is a list of one to Terraform, and of none when it is absent. A `map` keeps its keys. */
  as?: "single" | "map";
  /** By property, or `*` for the values of a map. */
  of?: Record<string, Layout>;
  /** Of dynamic values, by the indexes and map keys on the way to each. */
  types?: Record<string, TypeJson>;
}

const MAP_VALUES = "*";

const step = (position: string, key: string | number): string => `${position}/${encodeURIComponent(key)}`;

function childOf(layout: Layout | undefined, key: string): Layout | undefined {
  return layout?.of && getProperty(layout.of, key);
}

function inChild(layout: Layout, key: string, note: (child: Layout) => void): void {
  const child = childOf(layout, key) ?? {};
  note(child);
  if (Object.keys(child).length > 0) setProperty((layout.of ??= {}), key, child);
}

function noteObject(layout: Layout, shape: ObjectShape, value: TfObject, position: string): void {
  for (const field of shape.fields) {
    const member = memberOf(value, field.name);
    if (member === null) continue;
    inChild(layout, field.property, (child) => {
      if (snakeCase(field.property) !== field.name) child.name = field.name;
      if (isSingle(field)) child.as = "single";
      const isUnwrapped = isSingle(field) && isSequence(member) && member.length === 1;
      if (isUnwrapped) noteValue(child, field.shape.element, memberOf(member, 0), position);
      else noteValue(child, field.shape, member, position);
    });
  }
}

function noteValue(layout: Layout, shape: Shape, value: TfValue, position: string): void {
  if (value instanceof Dynamic) {
    (layout.types ??= {})[position] = typeJsonOf(value.shape);
  } else if (isSequence(value) && (shape.kind === "list" || shape.kind === "set" || shape.kind === "tuple")) {
    value.forEach((item, index) => noteValue(layout, elementShape(shape, index), item, step(position, index)));
  } else if (isRecord(value) && shape.kind === "object") {
    noteObject(layout, shape, value, position);
  } else if (isRecord(value) && shape.kind === "map") {
    for (const [key, item] of Object.entries(value)) {
      layout.as = "map";
      inChild(layout, MAP_VALUES, (child) => noteValue(child, shape.element, item, step(position, key)));
    }
  }
}

export function layoutOf(shape: ObjectShape, state: TfObject): Layout {
  const layout: Layout = {};
  noteObject(layout, shape, state, "");
  return layout;
}

/** `value` must have its secrets revealed. */
export function toStateJson(value: PropertyValue, layout: Layout | undefined, position: string = ""): unknown {
  const type = layout?.types?.[position];
  if (type !== undefined) return { type, value };
  if (isList(value)) return value.map((item, index) => toStateJson(item, layout, step(position, index)));
  if (!isMap(value)) return value;
  if (layout?.as === "map") {
    return mapEntries(value, (item, key) => toStateJson(item, childOf(layout, MAP_VALUES), step(position, key)));
  }
  const properties = Object.keys({ ...value, ...layout?.of });
  const attributes = properties.map((property): [string, unknown] => {
    const child = childOf(layout, property);
    const member = toStateJson(getProperty(value, property) ?? null, child, position);
    const needsList = child?.as === "single" && !Array.isArray(member);
    return [child?.name ?? snakeCase(property), needsList ? [member].filter((item) => item !== null) : member];
  });
  return Object.fromEntries(attributes);
}
