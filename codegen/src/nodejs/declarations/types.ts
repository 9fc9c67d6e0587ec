// Schema types and properties as TypeScript.
import type { PrimitiveName, Property, Type } from "@purlin/schema";
import type { Form } from "../../analysis/type-uses.js";
import type { DeclarationFile } from "./file.js";

function primitiveText(primitive: PrimitiveName | undefined): string {
  return primitive === "integer" ? "number" : (primitive ?? "any");
}

function takesInput(type: Type, form: Form, bare: string): boolean {
  return form === "args" && !type.plain && bare !== "any";
}

function wrapped(file: DeclarationFile, type: Type, form: Form, bare: string): string {
  return takesInput(type, form, bare) ? `${file.sdk}.Input<${bare}>` : bare;
}

/** The members of the type as a TypeScript union. Most types have one. */
function alternatives(file: DeclarationFile, type: Type, form: Form): string[] {
  if (type.kind === "asset") return [`${file.sdk}.asset.Asset`, `${file.sdk}.asset.Archive`];
  if (type.kind !== "union") return [bareType(file, type, form)];
  if (form === "output" && file.layout.model.language.nodejs.disableUnionOutputTypes)
    return [primitiveText(type.fallback)];
  // One `Input` around the whole union covers its members. Only those of a plain union need their own.
  const listMembers = type.plain ? wrappedAlternatives : alternatives;
  const members = type.members.flatMap((member) => listMembers(file, member, form));
  return members.includes("any") ? ["any"] : [...new Set(members)];
}

function wrappedAlternatives(file: DeclarationFile, type: Type, form: Form): string[] {
  const members = alternatives(file, type, form);
  const bare = members.join(" | ");
  return takesInput(type, form, bare) ? [wrapped(file, type, form, bare)] : members;
}

/** The type without the `Input` around it. */
function bareType(file: DeclarationFile, type: Type, form: Form): string {
  switch (type.kind) {
    case "any":
      return "any";
    case "archive":
      return `${file.sdk}.asset.Archive`;
    case "asset":
    case "union":
      return alternatives(file, type, form).join(" | ");
    case "array": {
      const element = wrappedAlternatives(file, type.element, form);
      return element.length === 1 ? `${element[0]}[]` : `(${element.join(" | ")})[]`;
    }
    case "map":
      return `{ [key: string]: ${typeText(file, type.element, form)} }`;
    case "object":
      return type.target.isOverlay ? "any" : file.namedType(type.target, form);
    case "enum":
      return type.target.isOverlay ? primitiveText(type.target.primitive) : file.namedType(type.target, form);
    case "resource":
      return file.resourceClass(type.target);
    case "foreign":
      return file.foreignType(type.target, form);
    case "dangling":
      return primitiveText(type.primitive);
    default:
      return primitiveText(type.kind);
  }
}

export function typeText(file: DeclarationFile, type: Type, form: Form): string {
  return wrapped(file, type, form, bareType(file, type, form));
}

/** `orUndefined` goes inside the `Input`, so that an optional output can be passed to an optional input. */
export function propertyType(file: DeclarationFile, property: Property, form: Form, orUndefined: boolean): string {
  const { type, constant } = property;
  const isLiteral = type.kind === "string" && typeof constant === "string";
  const bare = isLiteral ? file.literal(constant) : bareType(file, type, form);
  return wrapped(file, type, form, orUndefined && bare !== "any" ? `${bare} | undefined` : bare);
}
