import type { Member, PackageModel, ProviderFunction, Resource } from "@purlin/schema";
import { hasOutputForm } from "../analysis/type-uses.js";
import type { PublicNames } from "../target.js";
import { snakeCase } from "./identifiers.js";
import type { Field } from "./layout/fields.js";
import { distributionName, importName, layOutPackage } from "./layout/index.js";
import { foldersOf } from "./layout/modules.js";
import { optionsOf } from "./options.js";
import { PYTHON } from "./syntax.js";

interface Names {
  readonly paths: Map<Member, readonly string[]>;
  readonly properties: Map<Field["property"], string>;
}

function collectNames(model: PackageModel): Names {
  const names: Names = { paths: new Map(), properties: new Map() };
  for (const { module, resources, functions, enums, inputs, outputs, settings } of layOutPackage(model).modules) {
    const place = (member: Member, name: string): unknown =>
      names.paths.set(member, [...module.path.split(".").filter(Boolean), name]);
    for (const { resource, name } of resources) place(resource, name);
    for (const { function: member, plainName, outputName } of functions) place(member, (plainName ?? outputName)!);
    for (const { enum: type, name } of enums) place(type, name);
    const callables = [...functions, ...resources.flatMap(({ methods }) => methods)];
    const fields = [
      settings,
      ...resources.flatMap((resource) => [resource.inputs, resource.outputs, resource.state]),
      ...callables.flatMap((callable) => [callable.inputs, callable.result?.fields ?? []]),
      ...[...inputs, ...outputs].map((object) => object.fields),
    ];
    for (const { property, parameter } of fields.flat()) names.properties.set(property, parameter);
  }
  return names;
}

function callsOf(member: Resource | ProviderFunction, path: string): string[] {
  if (member.kind === "resource") return [`${path}(resource_name, opts, **inputs)`];
  const call = member.inputs?.properties.length ? "(**inputs, opts=opts)" : "(opts=opts)";
  return [path + call, ...(member.hasPromiseForm && hasOutputForm(member) ? [`${path}_output${call}`] : [])];
}

/** What programs call the package: `import pulumi_aws as aws`. */
export function packageAlias({ name }: PackageModel): string {
  return snakeCase(name.toLowerCase());
}

export function importLine(model: PackageModel): string {
  return PYTHON.importStatement(packageAlias(model), importName(model));
}

export function publicNames(model: PackageModel): PublicNames {
  // Selecting modules of a very large schema needs no layout.
  let collected: Names | undefined;
  const names = (): Names => (collected ??= collectNames(model));
  const options = optionsOf(model);
  const alias = packageAlias(model);
  return {
    language: { id: "python", title: "Python", fence: "python" },
    packageName: distributionName(model),
    moduleOf: ({ module }) => foldersOf(module, options).join("/"),
    pathOf: (member) => names().paths.get(member),
    propertyName: (property) => names().properties.get(property) ?? snakeCase(property.name),
    usageOf(member) {
      const calls = callsOf(member, [alias, ...names().paths.get(member)!].join("."));
      return [importLine(model), "", ...calls];
    },
  };
}
