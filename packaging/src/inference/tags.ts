// Applies a property's doc comment to its type.
import type { ComplexTypeSpec, Constant, PropertySpec, TypeSpec } from "@purlin/schema";
import type { Docs } from "./docs.js";
import { withKitOptions } from "./kit-options.js";

type Report = (problem: string, fix: string) => void;
type Types = Readonly<Record<string, ComplexTypeSpec>>;

/** Undefined when there is no number in the type. */
function withIntegers(type: TypeSpec): TypeSpec | undefined {
  if (type.type === "number") return { ...type, type: "integer" };
  if (type.oneOf?.some(withIntegers))
    return { ...type, oneOf: type.oneOf.map((choice) => withIntegers(choice) ?? choice) };
  const key = type.items ? "items" : "additionalProperties";
  const member = type[key] && withIntegers(type[key]);
  return member && { ...type, [key]: member };
}

function takes(type: TypeSpec, value: unknown, types: Types): boolean {
  const named = types[type.$ref?.replace("#/types/", "") ?? ""];
  if (named) return "enum" in named && named.enum.some((member) => member.value === value);
  if (type.type === "integer") return Number.isInteger(value);
  return typeof value !== "object" && typeof value === type.type;
}

function parseDefault(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return /^'.*'$/.test(text) ? text.slice(1, -1) : undefined;
  }
}

export function applyTags(
  type: PropertySpec,
  { description, deprecationMessage, tags }: Docs,
  types: Types,
  report: Report,
): PropertySpec {
  const integers = tags.integer === undefined ? type : withIntegers(type);
  if (!integers) report("@integer is on a property that is not a number.", "Remove the tag.");
  const property: PropertySpec = { ...(integers ?? type), description, deprecationMessage };
  if (tags.replaceOnChanges !== undefined) property.willReplaceOnChanges = true;
  if (tags.secret !== undefined) property.secret = true;
  if (property.secret && property.plain)
    report("A secret argument of a component cannot be a plain value.", "Declare it as Input<T>.");
  if (tags.default !== undefined) {
    const value = parseDefault(tags.default);
    if (takes(property, value, types)) property.default = value as Constant;
    else
      report(
        `The default ${tags.default} does not fit the property's type.`,
        "Write a quoted string, a number, true or false.",
      );
  }
  if (tags.env !== undefined) {
    const environment = tags.env.split(/[\s,]+/);
    if (environment.every((name) => /^\w+$/.test(name))) property.defaultInfo = { environment };
    else report("@env must be followed by the names of environment variables alone.", "Write it like @env API_TOKEN.");
  }
  return withKitOptions(property, tags, report);
}
