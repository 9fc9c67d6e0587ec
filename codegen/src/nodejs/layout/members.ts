// The file and the export names of each resource, function, enum and config variable of one module.
import type { EnumType, Property, ProviderFunction, Resource } from "@purlin/schema";
import { hasOutputForm } from "../../analysis/type-uses.js";
import { camelCase, upperFirst } from "../../text/letter-case.js";
import { NameScope } from "../../text/name-scope.js";
import { claimFileName, joinPath } from "../../text/paths.js";
import { identifierName } from "../identifiers.js";
import { claimExportNames, type Module } from "./modules.js";

export interface ResourceLayout {
  readonly resource: Resource;
  /** From the package's root, with no extension. */
  readonly path: string;
  readonly name: string;
  readonly argsName: string;
  readonly stateName: string | undefined;
  /** In the order of `resource.methods`. */
  readonly methodNames: readonly string[];
}

export interface FunctionLayout {
  readonly function: ProviderFunction;
  readonly path: string;
  /** The names of each form, or none where the function lacks that form. The first can be declared. */
  readonly promiseNames: readonly string[];
  readonly outputNames: readonly string[];
  readonly argsName: string | undefined;
  readonly outputArgsName: string | undefined;
  readonly resultName: string | undefined;
}

export interface EnumLayout {
  readonly enum: EnumType;
  readonly name: string;
  /** Whether the module exports it too. A name that is taken there stays under `types.enums`. */
  readonly exportsValue: boolean;
  readonly exportsType: boolean;
}

export interface ConfigLayout {
  readonly path: string;
  readonly variables: readonly { readonly property: Property; readonly names: readonly string[] }[];
}

export interface ModuleLayout {
  readonly module: Module;
  readonly resources: readonly ResourceLayout[];
  readonly functions: readonly FunctionLayout[];
  readonly enums: readonly EnumLayout[];
  readonly config: ConfigLayout | undefined;
}

/** Members of the SDK's base classes, which an output or a method cannot replace. */
export const INHERITED_MEMBERS = ["urn", "getProvider", "initialize", "getData", "registerOutputs"];

export const BASE_CLASSES = { custom: "CustomResource", component: "ComponentResource", provider: "ProviderResource" };

const ROOT_FILES = ["utilities", "_resources", "_shapes"];

export function typeName(name: string): string {
  return identifierName(upperFirst(name));
}

function fileNamer(module: Module): (name: string) => string {
  const isRoot = module.folder === "";
  const files = NameScope.forFiles(["index", ...(isRoot ? ROOT_FILES : []), ...(module.hasConfig ? ["vars"] : [])]);
  const folders = new Set([...module.children.keys(), ...(isRoot ? ["types", "_types"] : [])]);
  return (name) => {
    const wanted = identifierName(camelCase(name));
    return joinPath(module.folder, claimFileName(files, folders.has(wanted) ? `${wanted}_` : wanted));
  };
}

function methodNames({ methods, inputs, outputs }: Resource): string[] {
  if (methods.length === 0) return [];
  const fields = [...inputs, ...outputs].map(({ name }) => name);
  const scope = new NameScope([...INHERITED_MEMBERS, "id", "constructor", "__proto__", ...fields]);
  return methods.map(({ name }) => scope.claim(identifierName(camelCase(name))));
}

function layOutConfig(module: Module, config: readonly Property[]): ConfigLayout {
  const isExact = ({ name }: Property): boolean => identifierName(name) === name;
  const variables = [...config.filter(isExact), ...config.filter((property) => !isExact(property))].map((property) => {
    const wanted = property.name.replace(/[^\p{ID_Continue}$]+(.)/gsu, (_, next: string) => next.toUpperCase());
    return { property, names: claimExportNames(module.values, wanted) };
  });
  return { path: joinPath(module.folder, "vars"), variables };
}

function layOutEnums({ enums, values, types, children }: Module): EnumLayout[] {
  const scope = new NameScope(["__proto__", ...[...children.values()].flatMap((child) => child.exportNames)]);
  return enums.map((type) => {
    const name = scope.claim(typeName(type.name));
    return { enum: type, name, exportsValue: !values.has(name), exportsType: !values.has(name) && !types.has(name) };
  });
}

function layOutFunction(module: Module, member: ProviderFunction, names: string[], path: string): FunctionLayout {
  const base = names.at(-1)!;
  const hasArgs = member.inputs !== undefined && !member.positional;
  const hasOutputArgs = hasArgs && hasOutputForm(member) && member.inputs.properties.length > 0;
  const claimType = (suffix: string): string => module.types.claim(upperFirst(base) + suffix);
  return {
    function: member,
    path,
    promiseNames: member.hasPromiseForm ? names : [],
    outputNames: hasOutputForm(member) ? [module.values.claim(`${base}Output`)] : [],
    argsName: hasArgs ? claimType("Args") : undefined,
    outputArgsName: hasOutputArgs ? claimType("OutputArgs") : undefined,
    resultName: member.result?.kind === "inline" ? claimType("Result") : undefined,
  };
}

/** Names from the schema are given out before derived ones, so a resource `FiringState` keeps its name. */
export function layOutMembers(module: Module, config: readonly Property[]): ModuleLayout {
  const { values, types } = module;
  const configLayout = module.hasConfig ? layOutConfig(module, config) : undefined;
  const classNames = module.resources.map(({ name }) => values.claim(typeName(name)));
  for (const name of classNames) types.reserve(name);
  const functionNames = module.functions.map(({ name }) => claimExportNames(values, camelCase(upperFirst(name))));

  const claimPath = fileNamer(module);
  const resources = module.resources.map((resource, index): ResourceLayout => {
    const name = classNames[index]!;
    const argsName = types.claim(`${name}Args`);
    const stateName = resource.state && types.claim(`${name}State`);
    return { resource, path: claimPath(name), name, argsName, stateName, methodNames: methodNames(resource) };
  });
  // Longer names go first, so that `GetLogOutputArgs` belongs to `getLogOutput` and not to `getLog`.
  const functions = module.functions
    .map((member, index) => ({ member, names: functionNames[index]!, path: claimPath(upperFirst(member.name)) }))
    .reverse()
    .map(({ member, names, path }) => layOutFunction(module, member, names, path))
    .reverse();
  return { module, resources, functions, enums: layOutEnums(module), config: configLayout };
}
