import type { Property, ProviderFunction, Resource } from "@purlin/schema";
import type { PackageLayout } from "../layout/index.js";
import { INHERITED_MEMBERS, type ResourceLayout } from "../layout/members.js";
import { liftedField, resultObject } from "../layout/methods.js";
import { offeredOutputs } from "../layout/provider-settings.js";
import { resourcesOf } from "../layout/resource-cycles.js";
import { docComment } from "../text/docs.js";
import { NameScope, propertyKey, stringLiteral, upperFirst } from "../text/names.js";
import { DeclarationFile } from "./file.js";
import { finishWithTypes } from "./named-types.js";
import { stateText } from "./state.js";
import { interfaceText, propertyType, typeText } from "./types.js";

export const BASE_CLASSES = { custom: "CustomResource", component: "ComponentResource", provider: "ProviderResource" };
const OPTION_TYPES = {
  custom: "CustomResourceOptions",
  component: "ComponentResourceOptions",
  provider: "ResourceOptions",
};

function isKubernetes({ layout }: DeclarationFile): boolean {
  return layout.model.nodejs.compatibility === "kubernetes20";
}

function declaredOutputs(resource: Resource): Property[] {
  const inherited = resource.role === "component" ? INHERITED_MEMBERS : ["urn", "id", "getProvider"];
  return offeredOutputs(resource).filter(({ name }) => !inherited.includes(name));
}

function outputType(file: DeclarationFile, owner: Resource, output: Property): string {
  const { cycles } = file.layout;
  const isOptional = !output.required && !isKubernetes(file);
  const type = propertyType(file, output, "output", isOptional);
  const leadsBack = resourcesOf(output.type).some((target) => cycles.get(target) === cycles.get(owner));
  if (!leadsBack) return `${file.sdk}.Output<${type}>`;
  // `Output<T>` looks at the type of each field of T at once, which is an error where a field leads back here.
  const instance = `${file.sdk}.OutputInstance<${type}>`;
  if (isOptional || output.type.kind !== "resource") return instance;
  const { target } = output.type;
  const fields = [
    "urn",
    ...(target.role === "component" ? [] : ["id"]),
    ...declaredOutputs(target).map(({ name }) => name),
  ];
  const keys = fields.filter((name) => name !== "apply" && name !== "get").map(stringLiteral);
  return `${instance} & { readonly [Key in ${keys.join(" | ")}]: ${type}[Key] }`;
}

function outputsText(file: DeclarationFile, resource: Resource): string {
  const texts = declaredOutputs(resource).map((output) => {
    const doc = docComment("  ", output.description, output.deprecation);
    return `${doc}  readonly ${propertyKey(output.name)}: ${outputType(file, resource, output)};\n`;
  });
  return texts.join("");
}

function staticsText(file: DeclarationFile, { resource, name, stateName }: ResourceLayout): string {
  const isInstance =
    "  /** Works across copies of the package, unlike `instanceof`. */\n" +
    `  static isInstance(obj: any): obj is ${name};\n`;
  if (resource.role !== "custom") return isInstance;
  const { sdk } = file;
  const state = stateName ? `state?: ${stateName}, ` : "";
  const parameters = `name: string, id: ${sdk}.Input<${sdk}.ID>, ${state}opts?: ${sdk}.CustomResourceOptions`;
  const doc = "  /** Reads an existing resource by its ID, without managing it. */\n";
  return `${doc}  static get(${parameters}): ${name};\n${isInstance}`;
}

function constructorText(file: DeclarationFile, { resource, argsName }: ResourceLayout): string {
  const needsArgs = resource.inputs.some(({ required }) => required) && !isKubernetes(file);
  const options = `${file.sdk}.${OPTION_TYPES[resource.role]}`;
  const doc = docComment("  ", "@param name The resource's name, which is unique in its stack.", resource.deprecation);
  return `${doc}  constructor(name: string, args${needsArgs ? "" : "?"}: ${argsName}, opts?: ${options});\n`;
}

/** Declares an interface in the namespace of the class, and gives its qualified name. */
type NestType = (suffix: string, declare: (name: string) => string) => string;

function methodResult(file: DeclarationFile, method: ProviderFunction, nest: NestType, promise: string): string {
  const { result } = method;
  if (!result) return "void";
  const object = resultObject(method);
  const lifted = liftedField(method, file.layout.model.nodejs);
  const options = { indent: "  ", readonly: true };
  let type = object ? nest("Result", (name) => interfaceText(file, name, object, "output", options)) : "";
  if (lifted) type = propertyType(file, lifted, "output", !lifted.required);
  if (!object && result.kind === "value") type = typeText(file, result.type, "output");
  return `${result.plain ? promise : `${file.sdk}.Output`}<${type}>`;
}

function methodsText(file: DeclarationFile, layout: ResourceLayout, nested: string[]): string {
  const scope = new NameScope([layout.name]);
  const promise = layout.name === "Promise" ? "globalThis.Promise" : "Promise";
  const texts = layout.resource.methods.map(({ function: method }, index) => {
    const methodName = layout.methodNames[index]!;
    const nest: NestType = (suffix, declare) => {
      const name = scope.claim(upperFirst(methodName) + suffix);
      nested.push(declare(name));
      return `${layout.name}.${name}`;
    };
    let parameter = "";
    if (method.inputs?.properties.length) {
      const type = nest("Args", (name) => interfaceText(file, name, method.inputs!, "args", { indent: "  " }));
      parameter = `args${method.inputs.properties.some(({ required }) => required) ? "" : "?"}: ${type}`;
    }
    const doc = docComment("  ", method.description, method.deprecation);
    return `${doc}  ${methodName}(${parameter}): ${methodResult(file, method, nest, promise)};\n`;
  });
  return texts.join("");
}

export function declareResource(packageLayout: PackageLayout, layout: ResourceLayout): string {
  const { resource, name, argsName, stateName } = layout;
  const file = new DeclarationFile(packageLayout, layout.path, [name, argsName, stateName ?? name]);
  const nested: string[] = [];
  const heading = `export declare class ${name} extends ${file.sdk}.${BASE_CLASSES[resource.role]} {\n`;
  const body = [
    staticsText(file, layout),
    outputsText(file, resource),
    constructorText(file, layout),
    methodsText(file, layout, nested),
  ];
  file.add(`${docComment("", resource.description, resource.deprecation)}${heading}${body.join("")}}\n`);
  const args = { description: `The arguments of a new \`${name}\`.`, properties: resource.inputs };
  file.add(interfaceText(file, argsName, args, "args"));
  const state = stateText(file, layout);
  if (state) file.add(state);
  if (nested.length > 0) file.add(`export declare namespace ${name} {\n${nested.join("\n")}}\n`);
  return finishWithTypes(file);
}
