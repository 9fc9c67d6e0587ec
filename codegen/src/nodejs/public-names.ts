import type { Member, PackageModel } from "@purlin/schema";
import type { PublicNames } from "../target.js";
import { npmName } from "./layout/foreign.js";
import { layOutMembers } from "./layout/members.js";
import { buildModuleTree, modulePath, type Module } from "./layout/modules.js";

type Paths = Map<Member, readonly string[]>;

function exportPaths(model: PackageModel): Paths {
  const paths: Paths = new Map();
  const visit = (module: Module, parents: readonly string[]): void => {
    const { resources, functions, enums } = layOutMembers(module, model.config);
    for (const { resource, name } of resources) paths.set(resource, [...parents, name]);
    for (const { function: member, promiseNames, outputNames } of functions) {
      paths.set(member, [...parents, promiseNames.at(-1) ?? outputNames[0]!]);
    }
    for (const { enum: type, name, exportsType } of enums) {
      paths.set(type, exportsType ? [...parents, name] : ["types", "enums", ...parents, name]);
    }
    for (const child of module.children.values()) visit(child, [...parents, child.exportNames[0]!]);
  };
  visit(buildModuleTree(model), []);
  return paths;
}

export function publicNames(model: PackageModel): PublicNames {
  // Selecting modules of a very large schema needs no paths.
  let paths: Paths | undefined;
  return {
    packageName: npmName(model),
    moduleOf: (member) => modulePath(member, model),
    pathOf: (member) => (paths ??= exportPaths(model)).get(member),
    propertyName: ({ name }) => name,
  };
}
