// The Python names of properties.
import type { Property } from "@purlin/schema";
import { NameScope } from "../../text/name-scope.js";
import { snakeCase } from "../identifiers.js";

export interface Field {
  readonly property: Property;
  readonly name: string;
  /** Differs from `name` where the function has a parameter of its own by that name. */
  readonly parameter: string;
}

/** What Pulumi's runtime and ours keep on the class of an object. */
const OBJECT_ATTRIBUTES = ["_purlin_fields", "_pulumi_input_type", "_pulumi_output_type", "_translate_property"];

/**
 * Python names by the schema's. A property that needs no change keeps its name, so a key means the same field
 * whether it is read as Python's or as the schema's.
 */
export function pythonNames(properties: readonly Property[], scope: NameScope): Map<string, string> {
  const names = new Map<string, string>();
  for (const { name } of properties) names.set(name, snakeCase(name));
  const changed: string[] = [];
  for (const [wire, name] of names) {
    if (wire === name && !scope.has(name)) scope.reserve(name);
    else changed.push(wire);
  }
  for (const wire of changed) names.set(wire, scope.claim(names.get(wire)!));
  return names;
}

export function objectScope(): NameScope {
  return new NameScope(OBJECT_ATTRIBUTES);
}

export function fieldsNamed(
  properties: readonly Property[],
  names: ReadonlyMap<string, string>,
  ownParameters: readonly string[] = [],
): Field[] {
  return properties.map((property) => {
    const name = names.get(property.name)!;
    const isTaken = ownParameters.includes(name);
    return { property, name, parameter: isTaken ? new NameScope(names.values()).claim(name) : name };
  });
}

export function fieldsOf(properties: readonly Property[] = [], ownParameters: readonly string[] = []): Field[] {
  return fieldsNamed(properties, pythonNames(properties, objectScope()), ownParameters);
}

export function requiredFirst(fields: readonly Field[]): Field[] {
  return fields.toSorted((a, b) => Number(b.property.required) - Number(a.property.required));
}
