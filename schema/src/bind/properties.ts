import { didYouMean } from "@purlin/support";
import { descriptionOf } from "../description/index.js";
import { quote, type Path } from "../diagnostics.js";
import type { InlineObject, Property, Type } from "../model.js";
import { describeType } from "../describe-type.js";
import type { Constant, ObjectTypeSpec, PrimitiveName, PropertySpec } from "../spec.js";
import { sortedKeys, type Binding } from "./context.js";
import { NO_OPTIONS } from "./member.js";
import { bindType } from "./types.js";

const NO_VARIABLES: readonly string[] = [];
const VISIBLE_ASCII = /^[!-~]+$/;
const UNPRINTABLE = /[\s\p{C}]/u;

export function fitsPrimitive(value: Constant, primitive: PrimitiveName): boolean {
  if (primitive === "integer") return Number.isInteger(value);
  return primitive === "number" ? Number.isFinite(value) : typeof value === primitive;
}

function fits(value: Constant, type: Type): boolean {
  switch (type.kind) {
    case "string":
    case "integer":
    case "number":
    case "boolean":
      return fitsPrimitive(value, type.kind);
    case "enum":
      return fitsPrimitive(value, type.target.primitive);
    case "union":
      return (
        type.members.some((member) => fits(value, member)) || (!!type.fallback && fitsPrimitive(value, type.fallback))
      );
    case "foreign":
    case "dangling":
      return true;
    default:
      return false;
  }
}

function checkValue(binding: Binding, property: Property, key: "const" | "default", value: Constant, at: Path): void {
  const { name, type } = property;
  const subject = `The "${key}" of ${quote(name)} is ${quote(value)}`;
  if (!fits(value, type)) {
    const fix = `Write a value of that type, or remove "${key}". Only strings, numbers and booleans can have one.`;
    binding.report("schema/invalid-value", at.to(key), `${subject}, but its type is ${describeType(type)}.`, fix);
  } else if (type.kind === "enum" && !type.target.values.some((member) => member.value === value)) {
    const fix = `Use one of ${quote(type.target.values.map((member) => member.value))}.`;
    binding.report("schema/suspect-value", at.to(key), `${subject}, which its enum does not list.`, fix);
  }
}

function checkName(binding: Binding, name: string, at: Path): void {
  if (name === "") {
    binding.report("schema/invalid-name", at, "A property has an empty name.", "Give it a name.");
  } else if (name === "pulumi") {
    binding.report("schema/unportable-name", at, 'Pulumi reserves the property name "pulumi".', "Choose another name.");
  } else if (!VISIBLE_ASCII.test(name) && UNPRINTABLE.test(name)) {
    const message = `The property name ${quote(name)} has a space or an unprintable character.`;
    binding.report("schema/unportable-name", at, message, "Take it out: Pulumi refuses such names.");
  }
}

function bindProperty(binding: Binding, name: string, spec: PropertySpec, required: boolean, at: Path): Property {
  const property: Property = {
    name,
    type: bindType(binding, spec, name, at),
    required,
    description: descriptionOf(spec.description),
    deprecation: descriptionOf(spec.deprecationMessage),
    constant: spec.const,
    default: spec.default,
    environment: spec.defaultInfo?.environment ?? NO_VARIABLES,
    secret: spec.secret === true,
    replaceOnChanges: spec.replaceOnChanges === true,
    willReplaceOnChanges: spec.willReplaceOnChanges === true,
    language: spec.language ?? NO_OPTIONS,
    defaultLanguage: spec.defaultInfo?.language ?? NO_OPTIONS,
  };
  checkName(binding, name, at);
  if (spec.const !== undefined) checkValue(binding, property, "const", spec.const, at);
  if (spec.default !== undefined) checkValue(binding, property, "default", spec.default, at);
  if (spec.defaultInfo && property.environment.length === 0) {
    const message = `The "defaultInfo" of ${quote(name)} names no environment variable.`;
    binding.report(
      "schema/no-environment",
      at.to("defaultInfo"),
      message,
      'List some under "environment", or remove it.',
    );
  }
  return property;
}

export interface PropertyList {
  readonly specs: Record<string, PropertySpec> | undefined;
  readonly at: Path;
  readonly required: readonly string[] | undefined;
  readonly requiredAt: Path;
}

export function bindProperties(binding: Binding, { specs = {}, at, required, requiredAt }: PropertyList): Property[] {
  const names = sortedKeys(specs);
  required?.forEach((name, index) => {
    if (Object.hasOwn(specs, name)) return;
    const message = `${quote(name)} is listed as required, but there is no such property.`;
    const fix = didYouMean(name, names) ?? "Define the property, or take it off the list.";
    binding.report("schema/unknown-required", requiredAt.to(index), message, fix);
  });
  const requiredNames = required && new Set(required);
  return names.map((name) => bindProperty(binding, name, specs[name]!, requiredNames?.has(name) ?? false, at.to(name)));
}

/** Early schemas listed their plain properties by name. */
export function checkPlainList(binding: Binding, spec: object, key: "plain" | "plainInputs", at: Path): void {
  const list = (spec as Record<string, unknown>)[key];
  if (!Array.isArray(list) || list.length === 0) return;
  const message = `A "${key}" list, here ${quote(list)}, is no longer part of the format.`;
  binding.report("schema/removed-key", at.to(key), message, 'Put "plain": true on each of those properties.');
}

export function bindObject(binding: Binding, spec: ObjectTypeSpec, at: Path): InlineObject {
  checkPlainList(binding, spec, "plain", at);
  const list = {
    specs: spec.properties,
    at: at.to("properties"),
    required: spec.required,
    requiredAt: at.to("required"),
  };
  return {
    description: descriptionOf(spec.description),
    properties: bindProperties(binding, list),
    language: spec.language ?? NO_OPTIONS,
  };
}
