// A service tends to answer with an empty list or map for one that was never set, or the other way round.
import { getProperty, isList, isMap, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { mapObjects, type Reshape } from "./map-objects.js";
import type { ObjectSchema, PackageSchema } from "./schema.js";
import { inSortedOrder } from "./unordered.js";

const dropEmpty: Reshape = (values, properties) => {
  const entries = Object.entries(values).filter(([name, value]) => {
    if (isList(value)) return value.length > 0;
    // An object with no fields is not a collection: that it is there may switch something on.
    const isOpenMap = isMap(value) && getProperty(properties, name)?.additionalProperties !== undefined;
    return isOpenMap ? Object.keys(value).length > 0 : value !== null;
  });
  return Object.fromEntries(entries);
};

/** A property that differs only in such empty collections stays as it was saved, so that a refresh shows no drift. */
export function keepSavedEmptiness(
  schema: PackageSchema,
  type: ObjectSchema,
  fresh: PropertyMap,
  saved: PropertyMap,
): PropertyMap {
  const comparable = (values: PropertyMap): PropertyMap => {
    return inSortedOrder(schema, type, mapObjects({ schema, after: dropEmpty }, type, values));
  };
  const [now, before] = [comparable(fresh), comparable(saved)];
  const entries = Object.keys({ ...fresh, ...saved }).flatMap((name) => {
    const isSame = valuesEqual(getProperty(now, name), getProperty(before, name));
    const value = getProperty(isSame ? saved : fresh, name);
    return value === undefined ? [] : [[name, value] as const];
  });
  return Object.fromEntries(entries);
}
