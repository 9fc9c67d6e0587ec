// The one walk over types. It goes through lists, maps and unions, and stops at whatever has a name.
import type { ObjectType, PackageModel, Property, ProviderFunction, Resource, Type } from "./model.js";

/** Gets each type that is no list, map or union. */
export type LeafVisitor = (leaf: Type) => void;

/** Programs write an input, and read an output. */
export type Side = "input" | "output";

export function walkType(type: Type, visit: LeafVisitor): void {
  if (type.kind === "array" || type.kind === "map") walkType(type.element, visit);
  else if (type.kind === "union") for (const member of type.members) walkType(member, visit);
  else visit(type);
}

export function leavesOf(type: Type): Type[] {
  const leaves: Type[] = [];
  walkType(type, (leaf) => leaves.push(leaf));
  return leaves;
}

export function walkProperties(properties: readonly Property[] | undefined, visit: LeafVisitor): void {
  properties?.forEach(({ type }) => walkType(type, visit));
}

export function walkResult({ result }: ProviderFunction, visit: LeafVisitor): void {
  if (result?.kind === "inline") walkProperties(result.object.properties, visit);
  else if (result) walkType(result.type, visit);
}

/** The resources, with the provider last. */
export function allResources({ resources, provider }: PackageModel): readonly Resource[] {
  return provider ? [...resources, provider] : resources;
}

export function allMethods(model: PackageModel): ProviderFunction[] {
  return allResources(model).flatMap(({ methods }) => methods.map((method) => method.function));
}

/** What the config, resources, functions and methods mention on one side. Config is on both. */
export function walkSide(model: PackageModel, side: Side, visit: LeafVisitor): void {
  walkProperties(model.config, visit);
  for (const { inputs, state, outputs } of allResources(model)) {
    const lists = side === "input" ? [inputs, state?.properties] : [outputs];
    for (const properties of lists) walkProperties(properties, visit);
  }
  for (const member of [...model.functions, ...allMethods(model)]) {
    if (side === "input") walkProperties(member.inputs?.properties, visit);
    else walkResult(member, visit);
  }
}

/** The objects on one side, at any depth. */
export function objectsOnSide(model: PackageModel, side: Side): Set<ObjectType> {
  const objects = new Set<ObjectType>();
  const collect: LeafVisitor = (leaf) => {
    if (leaf.kind === "object") objects.add(leaf.target);
  };
  walkSide(model, side, collect);
  // The set grows while it is walked.
  for (const { properties } of objects) walkProperties(properties, collect);
  return objects;
}
