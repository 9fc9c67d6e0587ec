// The index of each module, and the folder types/.
import type { GeneratedFiles } from "../target.js";
import { joinPath } from "../text/paths.js";
import { Barrel } from "./barrel.js";
import { untypedConfigNames } from "./code/config.js";
import { CodeFile } from "./code/file.js";
import { declareTypeIndex } from "./declarations/named-types.js";
import { enumMemberNames } from "./layout/enum-members.js";
import type { PackageLayout } from "./layout/index.js";
import type { EnumLayout, ModuleLayout } from "./layout/members.js";
import type { Module } from "./layout/modules.js";

function indexPath({ folder }: Module): string {
  return joinPath(folder, "index");
}

function enumsPath(module: Module): string {
  return `types/enums/${indexPath(module)}`;
}

function hasEnums({ enums, children }: Module): boolean {
  return enums.length > 0 || [...children.values()].some(hasEnums);
}

function defineEnum({ code, declarations }: Barrel, { enum: type, name }: EnumLayout): void {
  const names = enumMemberNames(type, name);
  const entries = type.values.map(({ value }, index) => `${names[index]}: ${code.literal(value)}`);
  code.gap();
  code.block(`exports.${name} = {`, () => entries.forEach((entry) => code.line(`${entry},`)), "};");

  const declareMembers = (): void => {
    for (const [index, member] of type.values.entries()) {
      declarations.doc(member);
      declarations.line(`readonly ${entries[index]};`);
    }
  };
  declarations.gap();
  declarations.doc(type);
  declarations.block(`export declare const ${name}: {`, declareMembers, "};");
  declarations.doc(type);
  declarations.line(`export type ${name} = (typeof ${name})[keyof typeof ${name}];`);
}

function enumBarrel({ module, enums }: ModuleLayout): Barrel {
  const barrel = new Barrel(enumsPath(module));
  for (const child of module.children.values()) {
    if (hasEnums(child)) barrel.reexportModule(enumsPath(child), child.exportNames);
  }
  for (const layout of enums) defineEnum(barrel, layout);
  return barrel;
}

function moduleBarrel({ module, resources, functions, enums, config }: ModuleLayout): Barrel {
  const barrel = new Barrel(indexPath(module));
  for (const { path, name, argsName, stateName } of resources) {
    barrel.reexport(path, { values: [name], types: [argsName, stateName] });
  }
  for (const { path, promiseNames, outputNames, argsName, outputArgsName, resultName } of functions) {
    barrel.reexport(path, { values: [...promiseNames, ...outputNames], types: [argsName, outputArgsName, resultName] });
  }
  if (config) {
    const values = config.variables.flatMap(({ names }) => names);
    barrel.reexport(config.path, { values, untyped: untypedConfigNames(config) });
  }
  barrel.reexport(enumsPath(module), {
    values: enums.filter(({ exportsType }) => exportsType).map(({ name }) => name),
    untyped: enums.filter(({ exportsValue, exportsType }) => exportsValue && !exportsType).map(({ name }) => name),
  });
  for (const child of module.children.values()) barrel.reexportModule(indexPath(child), child.exportNames);
  if (module.folder === "") barrel.reexportModule("types/index", ["types"]);
  return barrel;
}

function addTypesFolder(files: GeneratedFiles, layout: PackageLayout): void {
  const barrel = new Barrel("types/index");
  const root = layout.modules[0]!.module;
  if (hasEnums(root)) barrel.reexportModule(enumsPath(root), ["enums"]);
  for (const side of ["input", "output"] as const) {
    const path = `types/${side}`;
    barrel.reexportModule(path, [side]);
    files.set(`${path}.js`, new CodeFile(path).text());
    files.set(`${path}.d.ts`, declareTypeIndex(layout, side, path));
  }
  barrel.addTo(files);
}

export function addIndexes(files: GeneratedFiles, layout: PackageLayout): void {
  for (const module of layout.modules) {
    moduleBarrel(module).addTo(files);
    if (hasEnums(module.module)) enumBarrel(module).addTo(files);
  }
  addTypesFolder(files, layout);
}
