// The tree of Python packages, and which members each holds.
import type { EnumType, Member, ObjectType, PackageModel, ProviderFunction, Resource } from "@purlin/schema";
import { claimFileName } from "../../text/paths.js";
import { NameScope } from "../../text/name-scope.js";
import { identifier, snakeCase } from "../identifiers.js";
import type { PythonOptions } from "../options.js";

/** The files at a package's root that are no part of its schema. */
const ROOT_FILES = ["_utilities", "_runtime", "_release", "_all_modules"];
/** What every package keeps among its attributes. */
const PACKAGE_ATTRIBUTES = ["_runtime", "_makers", "_members", "_settings", "MYPY"];

export interface Module {
  /** Dotted, from the package's root, which is "". */
  readonly path: string;
  readonly name: string;
  readonly children: Map<string, Module>;
  readonly files: NameScope;
  readonly exports: NameScope;
  readonly resources: Resource[];
  readonly functions: ProviderFunction[];
  readonly objects: ObjectType[];
  readonly enums: EnumType[];
  hasSettings: boolean;
}

export function within(module: string, name: string): string {
  return module === "" ? name : `${module}.${name}`;
}

/** The folders of a schema's module, such as `["apps", "v1"]`. */
export function foldersOf(module: string, { moduleNameOverrides = {} }: PythonOptions): string[] {
  if (Object.hasOwn(moduleNameOverrides, module)) {
    return moduleNameOverrides[module]!.split("/").filter(Boolean).map(identifier);
  }
  return module.toLowerCase().split("/").filter(Boolean).map(snakeCase);
}

function newModule(path: string, name: string): Module {
  const ownFiles = path === "" ? ROOT_FILES : [];
  return {
    path,
    name,
    children: new Map(),
    files: NameScope.forFiles([...ownFiles, ...PACKAGE_ATTRIBUTES]),
    exports: new NameScope([...ownFiles, ...PACKAGE_ATTRIBUTES]),
    resources: [],
    functions: [],
    objects: [],
    enums: [],
    hasSettings: false,
  };
}

function childOf(parent: Module, folder: string): Module {
  let child = parent.children.get(folder);
  if (!child) {
    const name = claimFileName(parent.files, folder);
    parent.exports.reserve(name);
    child = newModule(within(parent.path, name), name);
    parent.children.set(folder, child);
  }
  return child;
}

/** Every module, each after its parent. `objects` are those that get a class. */
export function buildModules(model: PackageModel, options: PythonOptions, objects: readonly ObjectType[]): Module[] {
  const root = newModule("", "");
  const bySchemaModule = new Map<string, Module>();
  const moduleOf = ({ module: name }: Member): Module => {
    if (!bySchemaModule.has(name)) bySchemaModule.set(name, foldersOf(name, options).reduce(childOf, root));
    return bySchemaModule.get(name)!;
  };
  const written = <Kind extends Member>(members: readonly Kind[]): Kind[] =>
    members.filter(({ isOverlay }) => !isOverlay);
  if (model.config.length > 0 && options.compatibility !== "kubernetes20") childOf(root, "config").hasSettings = true;
  if (model.provider) root.resources.push(model.provider);
  for (const resource of written(model.resources)) moduleOf(resource).resources.push(resource);
  for (const member of written(model.functions)) moduleOf(member).functions.push(member);
  for (const object of objects) moduleOf(object).objects.push(object);
  for (const type of written(model.enums)) moduleOf(type).enums.push(type);
  const flatten = (module: Module): Module[] => [module, ...[...module.children.values()].flatMap(flatten)];
  return flatten(root);
}
