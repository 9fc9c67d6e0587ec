import type { Property, Resource } from "@purlin/schema";
import { resourcesOf } from "../../analysis/cycles.js";
import { describedInputs, factsOf } from "../../analysis/facts.js";
import { offeredOutputs } from "../../analysis/provider-settings.js";
import type { PackageLayout } from "../layout/index.js";
import { BASE_CLASSES, INHERITED_MEMBERS, type ResourceLayout } from "../layout/members.js";
import { DeclarationFile } from "./file.js";
import { writeInterface } from "./interfaces.js";
import { MethodDeclarations } from "./methods.js";
import { finishWithTypes } from "./named-types.js";
import { writeState } from "./state.js";
import { propertyType } from "./types.js";

const OPTION_TYPES = {
  custom: "CustomResourceOptions",
  component: "ComponentResourceOptions",
  provider: "ResourceOptions",
};

function isKubernetes({ layout }: DeclarationFile): boolean {
  return layout.model.language.nodejs.compatibility === "kubernetes20";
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
  const keys = fields.filter((name) => name !== "apply" && name !== "get").map((name) => file.literal(name));
  return `${instance} & { readonly [Key in ${keys.join(" | ")}]: ${type}[Key] }`;
}

function writeOutputs(file: DeclarationFile, resource: Resource): void {
  for (const output of declaredOutputs(resource)) {
    file.doc(output, factsOf(output, "output"));
    file.line(`readonly ${file.key(output.name)}: ${outputType(file, resource, output)};`);
  }
}

function writeStatics(file: DeclarationFile, { resource, name, stateName }: ResourceLayout): void {
  if (resource.role === "custom") {
    const { sdk } = file;
    const state = stateName ? `state?: ${stateName}, ` : "";
    const parameters = `name: string, id: ${sdk}.Input<${sdk}.ID>, ${state}opts?: ${sdk}.CustomResourceOptions`;
    file.doc({ description: "Reads an existing resource by its ID, without managing it." });
    file.line(`static get(${parameters}): ${name};`);
  }
  file.doc({ description: "Works across copies of the package, unlike `instanceof`." });
  file.line(`static isInstance(obj: any): obj is ${name};`);
}

function writeConstructor(file: DeclarationFile, { resource, argsName }: ResourceLayout): void {
  const needsArgs = resource.inputs.some(({ required }) => required) && !isKubernetes(file);
  const options = `${file.sdk}.${OPTION_TYPES[resource.role]}`;
  const description = "@param name The resource's name, which is unique in its stack.";
  file.doc({ description, deprecation: resource.deprecation });
  file.line(`constructor(name: string, args${needsArgs ? "" : "?"}: ${argsName}, opts?: ${options});`);
}

export function declareResource(packageLayout: PackageLayout, layout: ResourceLayout): string {
  const { resource, name, argsName, stateName } = layout;
  const file = new DeclarationFile(packageLayout, layout.path, [name, argsName, stateName ?? name]);
  const methods = new MethodDeclarations(file, layout);
  file.gap();
  file.doc(resource);
  file.block(`export declare class ${name} extends ${file.sdk}.${BASE_CLASSES[resource.role]} {`, () => {
    writeStatics(file, layout);
    writeOutputs(file, resource);
    writeConstructor(file, layout);
    methods.writeSignatures();
  });
  const args = { description: `The arguments of a new \`${name}\`.`, properties: describedInputs(resource) };
  writeInterface(file, argsName, args, "args");
  writeState(file, layout);
  methods.writeNamespace();
  return finishWithTypes(file);
}
