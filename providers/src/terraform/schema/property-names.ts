// Terraform's attribute names become property names as they do in Pulumi's bridge.
import { pluralOf } from "./inflect.js";
import { isInput, type Field, type ObjectShape, type Shape } from "./shapes.js";

export type UnnamedField = Omit<Field, "property">;

/** Underscores at the start stay, and so does one at the end. */
export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_+([^_])/g, (_, letter: string) => letter.toUpperCase());
}

export function snakeCase(property: string): string {
  return property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function holdsMany({ shape, maxItems }: UnnamedField): boolean {
  return (shape.kind === "list" || shape.kind === "set") && maxItems !== 1;
}

function firstFree(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  while (taken.has(name)) name += "_";
  return name;
}

/** Sorts the fields of one object, and gives each a property name of its own. */
export function nameFields(fields: readonly UnnamedField[]): Field[] {
  const names = new Set(fields.map((field) => field.name));
  const taken = new Set<string>();
  const sorted = fields.toSorted((left, right) => (left.name < right.name ? -1 : 1));
  return sorted.map((field) => {
    const plural = holdsMany(field) ? pluralOf(field.name) : field.name;
    const property = firstFree(camelCase(names.has(plural) ? field.name : plural), taken);
    taken.add(property);
    return { ...field, property };
  });
}

export function memberFields(members: readonly (readonly [string, Shape])[]): Field[] {
  return nameFields(members.map(([name, shape]) => ({ name, shape, form: "member", optional: true })));
}

/** An `id` that is no more than the ID which every resource has. */
export function isPlainId(field: Field): boolean {
  return field.name === "id" && field.shape.kind === "string" && !isInput(field) && !field.sensitive;
}

function substitutes(field: Field, provider: string, resource: string): string[] {
  if (field.name === "urn") return [`${provider}_urn`];
  if (field.name === "pulumi") return ["pulumi_info"];
  if (field.name !== "id" || isPlainId(field)) return [];
  return [`${resource}_id`, `${provider}_${resource}_id`, "resource_id", `${provider}_id`];
}

/** Renames the attributes that would clash with what every resource class has. */
export function avoidReservedNames(typeName: string, shape: ObjectShape): ObjectShape {
  const [provider = "", ...words] = typeName.replaceAll("-", "_").split("_");
  const taken = new Set(shape.fields.map((field) => field.property));
  const fields = shape.fields.map((field) => {
    const choices = substitutes(field, provider, words.join("_") || provider).map(camelCase);
    if (choices[0] === undefined) return field;
    const property = choices.find((choice) => !taken.has(choice)) ?? firstFree(choices[0], taken);
    taken.add(property);
    return { ...field, property };
  });
  return { kind: "object", fields };
}
