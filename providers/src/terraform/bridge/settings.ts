// A provider's settings, as they come from a stack's config or from `new Provider(...)`.
import { fromJson, isSecret, makeSecret } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { isImplied, type Field, type ObjectShape, type Shape } from "../schema/shapes.js";
import { fromProperties, type Converted } from "../values/from-properties.js";
import { markSensitive } from "../values/inputs.js";

/** Among a provider's inputs, but meant for the engine. */
const ENGINE_KEYS = new Set(["version", "pluginDownloadURL", "__internal"]);

/** Settings that are not strings arrive as JSON text. */
function parseSetting(field: Field | undefined, value: PropertyValue): PropertyValue {
  if (isSecret(value)) return makeSecret(parseSetting(field, value.value));
  if (typeof value !== "string" || !field || ["string", "number", "bool"].includes(field.shape.kind)) return value;
  try {
    return fromJson(JSON.parse(value) as JsonValue);
  } catch {
    return value;
  }
}

/** With the sensitive ones marked. */
export function parseSettings(shape: ObjectShape, inputs: PropertyMap): PropertyMap {
  const fields = new Map(shape.fields.map((field) => [field.property, field]));
  const given = Object.entries(inputs).filter(([key, value]) => !ENGINE_KEYS.has(key) && value !== null);
  const parsed = given.map(([key, value]) => [key, parseSetting(fields.get(key), value)] as const);
  return markSensitive(shape, Object.fromEntries(parsed));
}

/**
 * A provider calls a setting required unless its variable, such as `VAULT_ADDR`, was set when it gave its schema.
 * The schema is cached, so the provider must be the one to say what is missing now.
 */
function withOptionalAttributes<S extends Shape>(shape: S): S {
  if ("element" in shape) return { ...shape, element: withOptionalAttributes(shape.element) };
  if (shape.kind !== "object") return shape;
  const fields = shape.fields.map((field): Field => {
    if (field.form === "block") return { ...field, shape: withOptionalAttributes(field.shape) };
    return field.required ? { ...field, required: false, optional: true } : field;
  });
  return { ...shape, fields };
}

export function settingsConfig(shape: ObjectShape, settings: PropertyMap): Converted {
  const implied = shape.fields.filter(isImplied).map(({ property, shape: { kind } }) => {
    return [property, kind === "list" || kind === "set" ? [{}] : {}] as const;
  });
  return fromProperties(withOptionalAttributes(shape), { ...Object.fromEntries(implied), ...settings });
}
