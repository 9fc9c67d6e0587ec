import { isObject } from "@purlin/support";
import type { ConfigType } from "../project/model.js";

export function describeType({ name, items }: ConfigType): string {
  return items ? `${name}<${describeType(items)}>` : name;
}

/** `config set` stores text, so text that spells an integer or a boolean counts as one. */
export function matchesType(value: unknown, type: ConfigType): boolean {
  switch (type.name) {
    case "string":
      return typeof value === "string";
    case "integer":
      if (typeof value === "string") return /^[-+]?\d+$/.test(value);
      return typeof value === "bigint" || Number.isInteger(value);
    case "boolean":
      return typeof value === "boolean" || value === "true" || value === "false";
    case "object":
      return isObject(value);
    case "array":
      return Array.isArray(value) && value.every((item) => !type.items || matchesType(item, type.items));
  }
}
