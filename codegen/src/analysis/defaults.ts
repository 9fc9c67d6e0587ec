import type { ObjectType, Property, Type } from "@purlin/schema";
import type { ObjectSearch } from "./object-search.js";

export function hasDefault(property: Property): boolean {
  return property.default !== undefined || property.environment.length > 0;
}

/** What the text of an environment variable is read as. Nothing where it stays text. */
export function environmentKind(type: Type): "boolean" | "number" | undefined {
  const primitive = type.kind === "enum" ? type.target.primitive : type.kind;
  if (primitive === "boolean") return "boolean";
  return primitive === "integer" || primitive === "number" ? "number" : undefined;
}

/** The objects that need defaults filled in. As in Pulumi, none is filled in below a list, a map or a union. */
export function defaultHolders(search: ObjectSearch): Set<ObjectType> {
  return search.holdersOf(hasDefault, "directly");
}
