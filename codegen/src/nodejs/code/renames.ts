// The table that leads a resource to the renamed properties in its outputs.
import {
  formerNamesOf,
  kitOptionsOf,
  leavesOf,
  type ObjectType,
  type PackageModel,
  type Property,
} from "@purlin/schema";
import type { Resource, Type } from "@purlin/schema";
import { ObjectSearch } from "../../analysis/object-search.js";
import type { Renamed, Renames, Route } from "../runtime/renames.js";

const holdersByModel = new WeakMap<PackageModel, ReadonlySet<ObjectType>>();

function isRenamed(property: Property): boolean {
  return formerNamesOf(property).length > 0;
}

function holdersIn(model: PackageModel): ReadonlySet<ObjectType> {
  if (!holdersByModel.has(model)) {
    const hasAny = model.objects.some(({ properties }) => properties.some(isRenamed));
    holdersByModel.set(model, hasAny ? new ObjectSearch(model).holdersOf(isRenamed, "anywhere") : new Set());
  }
  return holdersByModel.get(model)!;
}

/** Nothing for a resource that has no renamed output. A component gives its outputs anew in each run. */
export function renamesOf({ role, outputs }: Resource, model: PackageModel): Renames | undefined {
  if (role !== "custom") return undefined;
  const holders = holdersIn(model);
  const reached = new Set<ObjectType>();

  function routesInto(type: Type): Route[] {
    if (!leavesOf(type).some((leaf) => leaf.kind === "object" && holders.has(leaf.target))) return [];
    if (type.kind === "union") return type.members.flatMap(routesInto);
    if (type.kind === "array" || type.kind === "map") return [{ each: routesInto(type.element) }];
    if (type.kind !== "object") return [];
    reached.add(type.target);
    return [type.target.token];
  }

  function rowsOf(properties: readonly Property[]): Renamed[] {
    const copies = properties.flatMap((property) => kitOptionsOf(property).renamedFrom ?? []);
    return properties.flatMap((property) => {
      const routes = holders.size > 0 && !copies.includes(property.name) ? routesInto(property.type) : [];
      if (routes.length === 0 && !isRenamed(property)) return [];
      const { renamedFrom = [], savedAs = [] } = kitOptionsOf(property);
      return [{ names: [property.name, ...renamedFrom], savedAs, routes }];
    });
  }

  const own = rowsOf(outputs);
  if (own.length === 0) return undefined;
  const types: Record<string, Renamed[]> = {};
  // The set grows while it is walked.
  for (const { token, properties } of reached) types[token] = rowsOf(properties);
  return { outputs: own, types };
}
