import { kitOptionsOf } from "@purlin/support/kit-options";
import type { ObjectType, PackageModel } from "../model.js";
import { allResources, walkProperties, type LeafVisitor } from "../walk.js";
import { forcesReplacement } from "./properties.js";

/** The tokens of the object types that lie, at any depth, inside a property whose change replaces a resource. */
export function replacingObjects(model: PackageModel): Set<string> {
  const reached = new Set<ObjectType>();
  const collect: LeafVisitor = (leaf) => {
    if (leaf.kind === "object") reached.add(leaf.target);
  };
  for (const resource of allResources(model)) {
    const { inputs } = resource;
    walkProperties(kitOptionsOf(resource).neverUpdated ? inputs : inputs.filter(forcesReplacement), collect);
  }
  for (const { properties } of model.objects) walkProperties(properties.filter(forcesReplacement), collect);
  // The set grows while it is walked.
  for (const { properties } of reached) walkProperties(properties, collect);
  return new Set(Array.from(reached, ({ token }) => token));
}
