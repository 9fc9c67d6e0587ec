// The tree of modules, with a folder and an export name for each.
import type { EnumType, Member, PackageModel, ProviderFunction, Resource } from "@purlin/schema";
import { NameScope } from "../../text/name-scope.js";
import { claimFileName, joinPath } from "../../text/paths.js";
import { identifierName, isReservedWord } from "../identifiers.js";

export interface Module {
  /** From the package's root, which is "". */
  folder: string;
  /** What its parent exports it as. */
  exportNames: readonly string[];
  readonly children: Map<string, Module>;
  readonly resources: Resource[];
  readonly functions: ProviderFunction[];
  readonly enums: EnumType[];
  hasConfig: boolean;
  /** The names that its index exports. */
  readonly values: NameScope;
  readonly types: NameScope;
}

const UNUSABLE_EXPORTS = ["__proto__", "__esModule"];
const ROOT_FOLDERS = ["types", "_types", "_provider"];

/** The member's module as the schema's Node.js options rename it. */
export function modulePath({ module }: Pick<Member, "module">, { language }: PackageModel): string {
  const { moduleToPackage } = language.nodejs;
  return moduleToPackage && Object.hasOwn(moduleToPackage, module) ? moduleToPackage[module]! : module;
}

/** A reserved word can be exported but not imported by name, so it gets a second name, `_word`, which comes first. */
export function claimExportNames(scope: NameScope, wanted: string): string[] {
  const name = scope.claim(identifierName(wanted));
  return isReservedWord(name) ? [scope.claim(`_${name}`), name] : [name];
}

function emptyModule(): Module {
  const members = { children: new Map(), resources: [], functions: [], enums: [], hasConfig: false };
  return { folder: "", exportNames: [], ...members, values: new NameScope(UNUSABLE_EXPORTS), types: new NameScope() };
}

function moduleAt(root: Module, path: string): Module {
  let module = root;
  for (const segment of path === "" ? [] : path.toLowerCase().split("/")) {
    if (!module.children.has(segment)) module.children.set(segment, emptyModule());
    module = module.children.get(segment)!;
  }
  return module;
}

/** A folder must not be hidden, nor have the name of a file beside it. */
function folderName(segment: string): string {
  return segment.replace(/^\./, "_.").replace(/\.(js|ts|json|md)?$/, "$&_");
}

function nameChildren(parent: Module, reservedFolders: readonly string[]): void {
  const folders = NameScope.forFiles(["node_modules", ...reservedFolders]);
  const sorted = [...parent.children].sort(([a], [b]) => (a < b ? -1 : 1));
  parent.children.clear();
  for (const [segment, child] of sorted) parent.children.set(segment, child);
  // Of "a-b" and "a_b", the one that needs no change keeps its name.
  const isExact = (segment: string): number => Number(identifierName(segment) === segment);
  for (const [segment, child] of sorted.sort(([a], [b]) => isExact(b) - isExact(a))) {
    child.folder = joinPath(parent.folder, claimFileName(folders, folderName(segment)));
    child.exportNames = claimExportNames(parent.values, segment);
    for (const name of child.exportNames) parent.types.reserve(name);
    nameChildren(child, []);
  }
}

export function hasConfigModule({ config, language }: PackageModel): boolean {
  return config.length > 0 && language.nodejs.compatibility !== "kubernetes20";
}

export function buildModuleTree(model: PackageModel): Module {
  const root = emptyModule();
  const place = <Kind extends Member>(members: readonly Kind[], list: (module: Module) => Kind[]): void => {
    for (const member of members) {
      if (!member.isOverlay) list(moduleAt(root, modulePath(member, model))).push(member);
    }
  };
  if (model.provider && !model.provider.isOverlay) root.resources.push(model.provider);
  place(model.resources, (module) => module.resources);
  place(model.functions, (module) => module.functions);
  place(model.enums, (module) => module.enums);
  if (hasConfigModule(model)) moduleAt(root, "config").hasConfig = true;
  root.values.reserve("types");
  nameChildren(root, ROOT_FOLDERS);
  return root;
}

export function allModules(root: Module): Module[] {
  return [root, ...[...root.children.values()].flatMap(allModules)];
}
