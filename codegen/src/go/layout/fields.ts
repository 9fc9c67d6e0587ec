// The names of a struct's fields, and of the methods by which its Outputs give them.
import type { Property } from "@purlin/schema";
import { NameScope } from "../../text/name-scope.js";
import { exportedName } from "../identifiers.js";

export interface Field {
  readonly property: Property;
  readonly name: string;
  readonly optional: boolean;
}

const OF_RESOURCES = ["ID", "URN", "GetProvider", "ElementType"];
const OF_OUTPUTS = ["ElementType", "OutputState", "ApplyT", "ApplyTWithContext"];

export function conversionsTo(...stems: (string | undefined)[]): string[] {
  return stems.flatMap((stem) => (stem === undefined ? [] : [`To${stem}Output`, `To${stem}OutputWithContext`]));
}

/** Where no other property has it first. */
export function fieldName({ name }: Property): string {
  const exported = exportedName(name);
  return OF_RESOURCES.includes(exported) ? `${exported}_` : exported;
}

/** `methods` are those of the structs that will have the fields. */
export function fieldsOf(
  properties: readonly Property[],
  methods: readonly string[],
  isOptional: (property: Property) => boolean,
): Field[] {
  const scope = new NameScope(methods);
  return properties.map((property) => {
    return { property, name: scope.claim(fieldName(property)), optional: isOptional(property) };
  });
}

function wantedAccessor({ property, name }: Field, isOnPointer: boolean): string {
  if (!isOnPointer) return /^(elementtype|issecret)$/i.test(property.name) ? `Get${name}` : name;
  const exported = exportedName(property.name);
  return exported === "IsSecret" || exported === "ElementType" ? `${exported}Prop` : exported;
}

/** In the order of `fields`. `methods` are the Output's own. */
export function accessorNames(fields: readonly Field[], methods: readonly string[], isOnPointer = false): string[] {
  const scope = new NameScope([...OF_OUTPUTS, ...methods]);
  return fields.map((field) => scope.claim(wantedAccessor(field, isOnPointer)));
}
