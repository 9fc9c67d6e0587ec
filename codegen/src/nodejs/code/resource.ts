import type { PackageModel, Property, Resource } from "@purlin/schema";
import { liftedField } from "../../analysis/methods.js";
import { offeredOutputs } from "../../analysis/provider-settings.js";
import { parameterizationOf } from "../../analysis/version.js";
import type { PackageLayout } from "../layout/index.js";
import { BASE_CLASSES, type ResourceLayout } from "../layout/members.js";
import { methodDefinition, resourceDefinition } from "./definitions.js";
import { CodeFile } from "./file.js";
import { renamesOf } from "./renames.js";
import type { Shapes } from "./shapes.js";

function mockKind({ type, constant }: Property): unknown {
  if (constant !== undefined) return { const: constant };
  if (type.kind === "enum") return { const: type.target.values[0]!.value };
  if (type.kind === "integer") return "number";
  return ["string", "number", "boolean", "array", "map", "object"].includes(type.kind) ? type.kind : "any";
}

/** What `purlin/testing` needs to make up the outputs that a mock leaves out. */
function requiredOutputs(resource: Resource): Record<string, unknown> {
  const required = offeredOutputs(resource).filter((output) => output.required);
  return Object.fromEntries(required.map((output) => [output.name, mockKind(output)]));
}

function writeGet(file: CodeFile, { resource, name }: ResourceLayout): void {
  const [parameter, argument] = resource.state ? ["state, ", "state"] : ["", "undefined"];
  file.gap();
  file.block(`static get(name, id, ${parameter}opts) {`, () => {
    file.line(`return new ${name}(name, ${argument}, { ...opts, id });`);
  });
}

function writeStatics(file: CodeFile, model: PackageModel, layout: ResourceLayout): void {
  const { resource } = layout;
  // The SDK puts "pulumi:providers:" before a provider's type by itself.
  const type = resource.role === "provider" ? model.name : resource.token;
  file.line(`static __pulumiType = ${file.literal(type)};`);
  file.line(`static __purlinOutputs = ${file.literal(requiredOutputs(resource))};`);
  if (resource.role === "custom") writeGet(file, layout);
  file.gap();
  file.block("static isInstance(value) {", () => {
    file.line(`return ${file.importUtilities()}.hasType(value, ${file.literal(resource.token)});`);
  });
}

function writeConstructor(file: CodeFile, model: PackageModel, layout: ResourceLayout, hasRenames: boolean): void {
  const { resource, name } = layout;
  const utilities = file.importUtilities();
  const isParameterized = parameterizationOf(model) !== undefined;
  const isRemote = resource.role === "component";
  const args = [`${name}.__pulumiType`, "name", "inputs", `${utilities}.resourceOptions(definition, opts)`];
  if (isRemote || isParameterized) args.push(String(isRemote));
  if (isParameterized) args.push(`${utilities}.getPackage()`);
  // Only a custom resource can be read by ID.
  const options = resource.role === "provider" ? "{ urn: opts?.urn }" : "opts";
  file.gap();
  file.block("constructor(name, args, opts) {", () => {
    file.line(`const inputs = ${utilities}.resourceInputs(definition, args, ${options});`);
    if (hasRenames) file.line(`${utilities}.askForFormerNames(inputs, renames);`);
    file.line(`super(${args.join(", ")});`);
    if (hasRenames) file.line(`${utilities}.readFormerNames(this, renames);`);
  });
}

function writeMethods(file: CodeFile, shapes: Shapes, { resource, name, methodNames }: ResourceLayout): void {
  for (const [index, { function: method }] of resource.methods.entries()) {
    const definition = methodDefinition(shapes, method, `${name}.${methodNames[index]}`);
    const lifted = liftedField(method, shapes.model.language.nodejs);
    const lift = lifted ? `.apply((result) => result[${file.literal(lifted.name)}])` : "";
    const call = `${file.importUtilities()}.${method.result?.plain ? "callPlain" : "call"}(method, this, args)${lift}`;
    file.gap();
    file.block(`${methodNames[index]}(args) {`, () => {
      file.line(`const method = ${file.literal(definition)};`);
      file.line(method.result ? `return ${call};` : `${call};`);
    });
  }
}

export function resourceCode({ model, runtime }: PackageLayout, shapes: Shapes, layout: ResourceLayout): string {
  const { resource, name, path } = layout;
  const file = new CodeFile(path);
  const base = `${file.importAs(runtime, "pulumi")}.${BASE_CLASSES[resource.role]}`;
  const renames = renamesOf(resource, model);
  const writeMembers = (): void => {
    writeStatics(file, model, layout);
    writeConstructor(file, model, layout, renames !== undefined);
    writeMethods(file, shapes, layout);
  };
  file.paragraph(`const definition = ${file.literal(resourceDefinition(shapes, resource, name))};`);
  if (renames) file.paragraph(`const renames = ${file.literal(renames)};`);
  file.gap();
  // As an expression, a class named `Object` does not hide the global one from the rest of the file.
  file.block(`exports.${name} = class ${name} extends ${base} {`, writeMembers, "};");
  return file.text();
}
