// The `config:` section of a project file.
import { isObject } from "@purlin/support";
import { fullKey } from "../config/keys.js";
import { describeType, matchesType } from "../config/types.js";
import type { Field } from "../settings/index.js";
import type { ConfigDeclaration, ConfigType } from "./model.js";

const TYPE_NAMES = ["string", "integer", "boolean", "array", "object"] as const;
const DECLARATION_KEYS = ["type", "items", "description", "secret", "default", "value"];

function readType(field: Field): ConfigType | undefined {
  const name = field.get("type").oneOf(TYPE_NAMES);
  if (name !== "array") return name && { name };
  const items = readType(field.get("items"));
  if (!items) throw field.error("is an array, but does not say of what.", "Add `items: { type: string }`.");
  return { name, items };
}

function readDeclaration(field: Field, isOwnKey: boolean): ConfigDeclaration {
  if (!isObject(field.value)) return { secret: false, fallback: field.value, at: field.at };
  const keys = Object.keys(field.value);
  if (keys.length > 0 && !keys.some((key) => DECLARATION_KEYS.includes(key))) {
    throw field.error("is a map, but not a declaration.", "Put the map under `value:`.");
  }
  field.map(DECLARATION_KEYS);
  const byDefault = field.get("default");
  const value = field.get("value");
  const type = readType(field);
  if (byDefault.isSet && value.isSet) throw field.error("has both `default` and `value`.", "Keep one of them.");
  if (!isOwnKey && (type || !value.isSet)) {
    throw field.error("belongs to another namespace, so it takes a `value`, and no `type` or `default`.");
  }
  const fallback = byDefault.isSet ? byDefault : value;
  if (type && byDefault.isSet && !matchesType(byDefault.value, type)) {
    throw byDefault.error(`must be of type ${describeType(type)}.`);
  }
  return {
    type,
    description: field.get("description").text(),
    secret: field.get("secret").flag(),
    fallback: fallback.value,
    at: field.at,
  };
}

export function readDeclarations(section: Field, project: string): Map<string, ConfigDeclaration> {
  const declarations = new Map<string, ConfigDeclaration>();
  for (const [written, field] of section.entries()) {
    const key = fullKey(written, project, field.at);
    declarations.set(key, readDeclaration(field, key.startsWith(`${project}:`)));
  }
  return declarations;
}
