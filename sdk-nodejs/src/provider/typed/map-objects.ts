// Finds the objects inside a value by its type.
import { getProperty, isList, isMap, isOutputValue, isSecret, makeSecret, OutputValue } from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";
import { formerNamesOf } from "@purlin/support/kit-options";
import { namedType, type ObjectSchema, type PackageSchema, type Properties, type TypeSchema } from "./schema.js";

export type Reshape = (values: PropertyMap, properties: Properties, path: PropertyPath) => PropertyMap;

interface Walk {
  readonly schema: PackageSchema;
  /** Called on an object before its members are entered. */
  readonly before?: Reshape;
  readonly after?: Reshape;
}

export function hasConstantsOf(type: ObjectSchema | undefined, value: PropertyValue): boolean {
  const constants = Object.entries(type?.properties ?? {}).filter(([, property]) => property.const !== undefined);
  return isMap(value) && constants.length > 0 && constants.every(([name, property]) => value[name] === property.const);
}

function hasAllNames({ properties = {} }: ObjectSchema, values: PropertyMap): boolean {
  const names = Object.entries(properties).flatMap(([name, property]) => [name, ...formerNamesOf(property)]);
  return Object.keys(values).every((name) => names.includes(name));
}

function choiceFor(schema: PackageSchema, choices: readonly TypeSchema[], value: PropertyValue): TypeSchema {
  if (!isMap(value)) return choices.find((choice) => choice.items) ?? {};
  const tagged = choices.find((choice) => hasConstantsOf(namedType(schema, choice), value));
  const fitting = choices.find((choice) => hasAllNames(namedType(schema, choice) ?? {}, value));
  return tagged ?? fitting ?? choices.find((choice) => choice.additionalProperties) ?? {};
}

function mapValue(walk: Walk, type: TypeSchema, value: PropertyValue, path: PropertyPath): PropertyValue {
  if (isSecret(value)) return makeSecret(mapValue(walk, type, value.value, path));
  if (isOutputValue(value)) {
    return new OutputValue(mapValue(walk, type, value.value, path), value.secret, value.dependencies);
  }
  if (type.oneOf) return mapValue(walk, choiceFor(walk.schema, type.oneOf, value), value, path);
  const { items, additionalProperties } = type;
  if (isList(value) && items) return value.map((item, index) => mapValue(walk, items, item, [...path, index]));
  if (!isMap(value)) return value;
  const named = namedType(walk.schema, type);
  if (named) return mapObjects(walk, named, value, path);
  return additionalProperties ? mapMembers(walk, () => additionalProperties, value, path) : value;
}

function mapMembers(
  walk: Walk,
  typeOf: (key: string) => TypeSchema,
  map: PropertyMap,
  path: PropertyPath,
): PropertyMap {
  const entries = Object.entries(map).map(([key, member]) => [
    key,
    mapValue(walk, typeOf(key), member, [...path, key]),
  ]);
  return Object.fromEntries(entries) as PropertyMap;
}

/** Reshapes an object, and each object of the package's types inside it. Values that do not fit are left alone. */
export function mapObjects(walk: Walk, type: ObjectSchema, values: PropertyMap, path: PropertyPath = []): PropertyMap {
  const { properties = {} } = type;
  const entered = walk.before?.(values, properties, path) ?? values;
  const mapped = mapMembers(walk, (name) => getProperty(properties, name) ?? {}, entered, path);
  return walk.after?.(mapped, properties, path) ?? mapped;
}
