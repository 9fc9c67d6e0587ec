import type { Property } from "@purlin/schema";
import { factsOf } from "../../analysis/facts.js";
import type { Form } from "../../analysis/type-uses.js";
import type { Documented } from "../../text/writer.js";
import type { DeclarationFile } from "./file.js";
import { propertyType } from "./types.js";

const INHERITED_FIELDS = new Set(Object.getOwnPropertyNames(Object.prototype).filter((name) => !name.startsWith("__")));

export interface InterfaceFields extends Pick<Documented, "description"> {
  readonly properties: readonly Property[];
}

export interface InterfaceOptions {
  readonly readonly?: boolean;
  /** Replaces the properties' own `required`. */
  readonly required?: ReadonlySet<string>;
}

export function writeField(
  file: DeclarationFile,
  property: Property,
  form: Form,
  options: InterfaceOptions = {},
): void {
  const { name } = property;
  const isOptional = !(options.required?.has(name) ?? property.required);
  let type = propertyType(file, property, form, isOptional && form === "args");
  // An object that leaves out a field such as `toString` still inherits one, and must be accepted.
  if (isOptional && form !== "output" && INHERITED_FIELDS.has(name)) {
    type += ` | {}[${file.literal(name)}]`;
  }
  file.doc(property, factsOf(property, form === "output" ? "output" : "input"));
  file.line(`${options.readonly ? "readonly " : ""}${file.key(name)}${isOptional ? "?" : ""}: ${type};`);
}

export function writeInterface(
  file: DeclarationFile,
  name: string,
  { description, properties }: InterfaceFields,
  form: Form,
  options: InterfaceOptions = {},
): void {
  file.gap();
  file.doc({ description });
  if (properties.length === 0) return file.line(`export interface ${name} {}`);
  file.block(`export interface ${name} {`, () => {
    for (const property of properties) writeField(file, property, form, options);
  });
}
