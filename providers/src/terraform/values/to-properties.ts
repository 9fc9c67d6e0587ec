// Terraform's values as a resource's outputs or a function's result.
import {
  containsSecret,
  getProperty,
  isList,
  isMap,
  isSecret,
  makeSecret,
  setProperty,
  UNKNOWN,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { elementShape, isSingle, type Field, type ObjectShape, type Shape } from "../schema/shapes.js";
import { Dynamic, isRecord, isSequence, mapEntries, memberOf, type TfObject, type TfValue } from "./types.js";

/** The input at the same place as a value. Where it is secret, so is the value. */
type Guide = PropertyValue | undefined;

const guideAt = (guide: Guide, key: string): Guide => (isMap(guide) ? getProperty(guide, key) : undefined);

function convert(shape: Shape, value: TfValue, guide: Guide, isData: boolean): PropertyValue {
  if (value === null) return null;
  // A set's elements come back in any order, so a secret in one cannot be traced to its place.
  const hidesAll = isSecret(guide) || (shape.kind === "set" && guide !== undefined && containsSecret(guide));
  if (hidesAll) return makeSecret(convert(shape, value, undefined, isData));
  if (value === UNKNOWN) return UNKNOWN;
  if (value instanceof Dynamic) return convert(value.shape, value.value, guide, true);
  switch (shape.kind) {
    case "object":
      return convertObject(shape, value as TfObject, guide, isData);
    case "map":
      return mapEntries(value as TfObject, (item, key) => convert(shape.element, item, guideAt(guide, key), isData));
    case "list":
    case "set":
    case "tuple":
      return (value as TfValue[]).map((item, index) => {
        return convert(elementShape(shape, index), item, isList(guide) ? guide[index] : undefined, isData);
      });
    default:
      return value as string | number | boolean;
  }
}

function convertField(field: Field, value: TfValue, guide: Guide, isData: boolean): PropertyValue {
  if (field.writeOnly) return null;
  const isUnwrapped = isSingle(field) && isSequence(value) && value.length <= 1;
  const converted = isUnwrapped
    ? convert(field.shape.element, memberOf(value, 0), isList(guide) ? guide[0] : guide, isData)
    : convert(field.shape, value, guide, isData);
  return field.sensitive && converted !== null ? makeSecret(converted) : converted;
}

/** Attributes that are null are left out, except in the user's own data. */
function convertObject(shape: ObjectShape, value: TfObject, guide: Guide, isData: boolean): PropertyMap {
  const properties: Record<string, PropertyValue> = {};
  for (const field of shape.fields) {
    const converted = convertField(field, memberOf(value, field.name), guideAt(guide, field.property), isData);
    if (converted !== null || isData) setProperty(properties, field.property, converted);
  }
  return properties;
}

/** Sensitive attributes are secret, and so is whatever is secret in `inputs`. Write-only ones are left out. */
export function toProperties(shape: ObjectShape, value: TfValue, inputs: PropertyMap = {}): PropertyMap {
  return isRecord(value) ? convertObject(shape, value, inputs, false) : {};
}
