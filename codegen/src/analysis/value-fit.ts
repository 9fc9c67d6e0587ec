// Whether the values that a provider read are what its schema allows.
import type { Property, Type } from "@purlin/schema";
import type { ProgramFields, ProgramValue } from "../program.js";

/** A field that is null is left out of a program. */
export function isAbsent(value: ProgramValue | undefined): boolean {
  return value === undefined || (value.kind === "scalar" && value.value === null);
}

/** The required properties that have neither a value nor a default. */
export function missingProperties(fields: ProgramFields, properties: readonly Property[]): Property[] {
  return properties.filter((property) => {
    return property.required && property.default === undefined && isAbsent(fields.get(property.name));
  });
}

function fitsProperties(fields: ProgramFields, properties: readonly Property[]): boolean {
  const names = new Set(properties.map(({ name }) => name));
  const areKnown = [...fields].every(([name, value]) => isAbsent(value) || names.has(name));
  return areKnown && missingProperties(fields, properties).length === 0;
}

/** Whether the value's own shape is what the type allows. Its members are judged when they are written. */
export function fits(value: ProgramValue, type: Type): boolean {
  const scalar = value.kind === "scalar" ? value.value : undefined;
  switch (type.kind) {
    case "string":
    case "boolean":
      return typeof scalar === type.kind;
    case "integer":
    case "number":
      return typeof scalar === "number";
    case "array":
      return value.kind === "list";
    case "map":
    case "archive":
      return value.kind === type.kind;
    case "object":
      return value.kind === "map" && fitsProperties(value.fields, type.target.properties);
    case "enum":
      return type.target.values.some((member) => member.value === scalar);
    case "union":
      return type.members.some((member) => fits(value, member));
    case "asset":
      return value.kind === "asset" || value.kind === "archive";
    default:
      return true;
  }
}

/** An object that fits no member may still hold what one of them marks as secret. */
export function nearestMember(value: ProgramValue, members: readonly Type[]): Type | undefined {
  return members.find((member) => fits(value, member)) ?? members.find(({ kind }) => kind === "object");
}
