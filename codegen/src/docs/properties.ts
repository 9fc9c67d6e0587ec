// Lists of properties, and the sections of object and enum types.
import type { ObjectType, Property } from "@purlin/schema";
import { factsOf, type PropertyRole } from "../analysis/facts.js";
import { codeSpan } from "../text/prose.js";
import type { PageWriter } from "./page-writer.js";
import type { NamedType } from "./site.js";

/** Its name in the first language, and in each other that spells it differently. */
function namesOf({ site }: PageWriter, property: Property): string {
  const first = site.languages[0]!.propertyName(property);
  let text = codeSpan(first);
  for (const names of site.languages) {
    const name = names.propertyName(property);
    if (name !== first) text += `, in ${names.language.title} ${codeSpan(name)}`;
  }
  return text;
}

function traitsOf(page: PageWriter, property: Property, role: PropertyRole): string {
  const { type, required, constant } = property;
  let traits = page.type(type);
  if (constant !== undefined) traits += `, always ${codeSpan(JSON.stringify(constant))}`;
  if (role === "output") return required ? traits : `${traits}, may be absent`;
  // The schema calls a setting required when it always has a value, if only its default.
  const isFilledIn = role === "setting" && property.default !== undefined;
  if (required && !isFilledIn) traits += ", required";
  return type.plain ? `${traits}, takes no Output` : traits;
}

export function writeProperties(page: PageWriter, properties: readonly Property[], role: PropertyRole): void {
  if (properties.length === 0) page.paragraph("None.");
  for (const property of properties) {
    const { description, deprecation } = property;
    const details = [page.markdown(description), factsOf(property, role), page.deprecation(deprecation)];
    page.entry(`${namesOf(page, property)} (${traitsOf(page, property, role)})`, details);
  }
}

function asInputs({ properties, requiredInputs }: ObjectType): readonly Property[] {
  if (!requiredInputs) return properties;
  return properties.map((property) => ({ ...property, required: requiredInputs.has(property.name) }));
}

export function writeType(page: PageWriter, type: NamedType, level: number): void {
  page.heading(level, page.site.titleOf(type));
  page.paragraph(page.markdown(type.description));
  if (type.kind === "object") return writeProperties(page, asInputs(type), "input");
  for (const { value, description, deprecation } of type.values) {
    page.entry(codeSpan(JSON.stringify(value)), [page.markdown(description), page.deprecation(deprecation)]);
  }
}

export function writeTypes(page: PageWriter, types: readonly NamedType[]): void {
  if (types.length > 0) page.heading(2, "Types");
  for (const type of types) writeType(page, type, 3);
}
