import type { PackageModel, Resource } from "@purlin/schema";
import { resourceCycles } from "../../analysis/cycles.js";
import type { Runtime } from "../options.js";
import { layOutMembers, type ModuleLayout, type ResourceLayout } from "./members.js";
import { allModules, buildModuleTree } from "./modules.js";
import { TypeHomes } from "./type-homes.js";

/** Every name and path of a package, settled before any text is written. */
export interface PackageLayout {
  readonly model: PackageModel;
  readonly runtime: Runtime;
  /** The root comes first. */
  readonly modules: readonly ModuleLayout[];
  readonly resources: ReadonlyMap<Resource, ResourceLayout>;
  readonly cycles: ReadonlyMap<Resource, number>;
  readonly types: TypeHomes;
}

export function layOutPackage(model: PackageModel, runtime: Runtime): PackageLayout {
  const modules = allModules(buildModuleTree(model)).map((module) => layOutMembers(module, model.config));
  const resources = new Map(modules.flatMap((module) => module.resources).map((layout) => [layout.resource, layout]));
  return {
    model,
    runtime,
    modules,
    resources,
    cycles: resourceCycles(resources.keys()),
    types: new TypeHomes(model, modules),
  };
}
