// Lists that are tagged `@unordered`: a service may give their items back in any order.
import {
  getProperty,
  isList,
  isMap,
  isSecret,
  makeSecret,
  revealSecrets,
  toJson,
  valuesEqual,
} from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { mapObjects, type Reshape } from "./map-objects.js";
import type { ObjectSchema, PackageSchema } from "./schema.js";

function byText([left]: readonly [string, unknown], [right]: readonly [string, unknown]): number {
  return Number(left > right) - Number(left < right);
}

/** The same for items that are equal, whatever the order of their members, and whichever of them are null. */
function sortKey(item: PropertyValue): string {
  const json = toJson(revealSecrets(item), () => null);
  return JSON.stringify(json, (_, value: JsonValue) => {
    if (!isMap(value)) return value;
    const given = Object.entries(value).filter(([, member]) => member !== null);
    return Object.fromEntries(given.sort(byText));
  });
}

function sortList(value: PropertyValue): PropertyValue {
  if (isSecret(value)) return makeSecret(sortList(value.value));
  if (!isList(value)) return value;
  const keyed = value.map((item) => [sortKey(item), item] as const);
  return keyed.sort(byText).map(([, item]) => item);
}

const sortLists: Reshape = (values, properties) => {
  const entries = Object.entries(values).map(([name, value]) => {
    const isUnordered = getProperty(properties, name)?.language?.purlin?.unordered;
    return [name, isUnordered ? sortList(value) : value] as const;
  });
  return Object.fromEntries(entries);
};

/** A form to compare values in. It is never saved, nor shown to the author's code. */
export function inSortedOrder(schema: PackageSchema, type: ObjectSchema, values: PropertyMap): PropertyMap {
  return mapObjects({ schema, after: sortLists }, type, values);
}

/** A property that differs only in such an order stays as it was saved, so that its dependents see no change. */
export function keepSavedOrder(
  schema: PackageSchema,
  type: ObjectSchema,
  fresh: PropertyMap,
  saved: PropertyMap,
): PropertyMap {
  const [sortedFresh, sortedSaved] = [inSortedOrder(schema, type, fresh), inSortedOrder(schema, type, saved)];
  const entries = Object.entries(fresh).map(([name, value]) => {
    const old = getProperty(saved, name);
    const isReordered = !valuesEqual(value, old) && valuesEqual(sortedFresh[name], getProperty(sortedSaved, name));
    return [name, isReordered ? old! : value] as const;
  });
  return Object.fromEntries(entries);
}
