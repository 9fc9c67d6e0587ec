// What the schema says of inputs beyond their types: which are sensitive, and which may never be saved.
import { isList, isMap, isSecret, makeSecret, setProperty } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { isInput, type Field, type ObjectShape, type Shape } from "../schema/shapes.js";
import { absentValue, buildObject, isRecord, isSequence, mapEntries, memberOf, type TfValue } from "./types.js";

/** Gives a field's new value, or nothing to leave it out. */
type EditField = (field: Field, value: PropertyValue) => PropertyValue | undefined;

function editValue(shape: Shape, value: PropertyValue, edit: EditField): PropertyValue {
  if (isSecret(value)) return makeSecret(editValue(shape, value.value, edit));
  if (shape.kind === "object") return isMap(value) ? editFields(shape, value, edit) : value;
  if (!("element" in shape)) return value;
  if (isList(value)) return value.map((item) => editValue(shape.element, item, edit));
  if (!isMap(value)) return value;
  // An object where the shape has a list is a block of at most one item.
  if (shape.kind !== "map") return editValue(shape.element, value, edit);
  return mapEntries(value, (item) => editValue(shape.element, item, edit));
}

/** Edits every property that the schema knows, at any depth, innermost first. */
export function editFields(shape: ObjectShape, properties: PropertyMap, edit: EditField): PropertyMap {
  const edited: Record<string, PropertyValue> = {};
  for (const [key, value] of Object.entries(properties)) {
    const field = shape.fields.find(({ property }) => property === key);
    const next = field && value !== null ? edit(field, editValue(field.shape, value, edit)) : value;
    if (next !== undefined) setProperty(edited, key, next);
  }
  return edited;
}

export function markSensitive(shape: ObjectShape, inputs: PropertyMap): PropertyMap {
  return editFields(shape, inputs, (field, value) => (field.sensitive || field.writeOnly ? makeSecret(value) : value));
}

export function withoutWriteOnly(shape: ObjectShape, inputs: PropertyMap): PropertyMap {
  return editFields(shape, inputs, (field, value) => (field.writeOnly ? undefined : value));
}

/** The part of a resource's outputs that a program could have given. */
export function withoutComputed(shape: ObjectShape, outputs: PropertyMap): PropertyMap {
  return editFields(shape, outputs, (field, value) => (isInput(field) ? value : undefined));
}

/** Puts the write-only values of `full` back into `config`. Terraform allows none inside a set. */
export function restoreWriteOnly(shape: Shape, config: TfValue, full: TfValue): TfValue {
  if (shape.kind === "object" && isRecord(config)) {
    return buildObject(shape, (field) => {
      const given = memberOf(full, field.name);
      if (field.writeOnly) return given ?? absentValue(field);
      return restoreWriteOnly(field.shape, memberOf(config, field.name), given);
    });
  }
  if (shape.kind === "list" && isSequence(config)) {
    return config.map((item, index) => restoreWriteOnly(shape.element, item, memberOf(full, index)));
  }
  if (shape.kind !== "map" || !isRecord(config)) return config;
  return mapEntries(config, (item, key) => restoreWriteOnly(shape.element, item, memberOf(full, key)));
}
