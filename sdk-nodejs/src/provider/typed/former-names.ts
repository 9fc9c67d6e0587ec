// Moves values between the names that properties have and those that they had.
import { getProperty, isOutputValue, isSecret, setProperty } from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";
import { formerNamesOf } from "@purlin/support/kit-options";
import { mapObjects, type Reshape } from "./map-objects.js";
import type { ObjectSchema, PackageSchema, Properties } from "./schema.js";
import { sameWhenRevealed } from "./secrets.js";

export function isAbsent(value: PropertyValue | undefined): boolean {
  return isSecret(value) || isOutputValue(value) ? isAbsent(value.value) : value === undefined || value === null;
}

/** `refuse` is for what a program gave, and hears of a property that has two values. In saved state, today's name wins. */
export function toCurrentNames(
  schema: PackageSchema,
  type: ObjectSchema,
  given: PropertyMap,
  refuse?: (path: PropertyPath, reason: string) => void,
): PropertyMap {
  const before: Reshape = (values, properties, path) => {
    const renamed: Record<string, PropertyValue> = { ...values };
    for (const [name, property] of Object.entries(properties)) {
      for (const former of formerNamesOf(property)) {
        const [value, own] = [getProperty(values, former), getProperty(renamed, name)];
        delete renamed[former];
        if (isAbsent(value) || sameWhenRevealed(value, own)) continue;
        // An SDK fills in the default under today's name, also for a program that uses the earlier one.
        const mayBeDefault = refuse && (property.defaultInfo || sameWhenRevealed(own, property.default));
        if (isAbsent(own) || mayBeDefault) setProperty(renamed, name, value!);
        else refuse?.([...path, former], `is the earlier name of ${name}. Give only one of them.`);
      }
    }
    return renamed;
  };
  return mapObjects({ schema, before }, type, given);
}

/** For what is listed by a property's name, such as its dependencies. */
export function underCurrentNames<Value>(
  properties: Properties = {},
  byName: Readonly<Record<string, Value>>,
): Record<string, Value> {
  const moved = Object.entries(properties).flatMap(([name, property]) => {
    const given = formerNamesOf(property).filter((former) => Object.hasOwn(byName, former));
    return given.map((former) => [name, byName[former]!] as const);
  });
  return { ...byName, ...Object.fromEntries(moved) };
}

export function alsoUnderFormerNames<Value>(
  properties: Properties = {},
  byName: Readonly<Record<string, Value>>,
): Record<string, Value> {
  const copies = Object.entries(byName).flatMap(([name, value]) => {
    const offered = getProperty(properties, name)?.language?.purlin?.renamedFrom ?? [];
    return offered.map((former) => [former, value] as const);
  });
  return { ...byName, ...Object.fromEntries(copies) };
}

/** Adds the earlier names that programs may still read, at any depth. */
export function withFormerNames(schema: PackageSchema, type: ObjectSchema, values: PropertyMap): PropertyMap {
  return mapObjects({ schema, after: (object, properties) => alsoUnderFormerNames(properties, object) }, type, values);
}
