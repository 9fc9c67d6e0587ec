import { leavesOf, type ObjectType, type Property, type Type } from "@purlin/schema";
import type { ObjectSearch } from "./object-search.js";

/** A plain field is not marked: a component would get an Output where it asked for a plain value. */
export function isNestedSecret({ secret, type }: Property): boolean {
  return secret && !type.plain;
}

/** An object of a package whose schema was not given, so that its secrets are not known here. */
export function isUnresolved(type: Type): boolean {
  // An enum is written with its primitive type beside the reference.
  return type.kind === "foreign" && type.target.section === "types" && !type.target.definition && !type.primitive;
}

function mayBeSecret(property: Property): boolean {
  return isNestedSecret(property) || leavesOf(property.type).some(isUnresolved);
}

/** The objects that may hold a secret, at any depth. */
export function secretHolders(search: ObjectSearch): Set<ObjectType> {
  return search.holdersOf(mayBeSecret, "anywhere");
}
