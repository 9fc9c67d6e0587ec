import type { PackageModel, Resource } from "@purlin/schema";
import { layOutMembers } from "./layout/members.js";
import { buildModuleTree, type Module } from "./layout/modules.js";

/** For each resource, the names that lead to its class from the package's root, such as `["s3", "Bucket"]`. */
export function resourcePaths(model: PackageModel): Map<Resource, string[]> {
  const paths = new Map<Resource, string[]>();
  const visit = (module: Module, parents: readonly string[]): void => {
    for (const { resource, name } of layOutMembers(module, model.config).resources) {
      paths.set(resource, [...parents, name]);
    }
    for (const child of module.children.values()) visit(child, [...parents, child.exportNames[0]!]);
  };
  visit(buildModuleTree(model), []);
  return paths;
}
