import * as urns from "@purlin/protocol/urn";
import type { Urn } from "@purlin/protocol/urn";
import { hasMarker } from "../markers.js";
import { all } from "../output/combine.js";
import { output } from "../output/index.js";
import type { Input, Output } from "../output/types.js";
import { getProject, getStack } from "../runtime/settings.js";
import type { Alias, URN } from "./options.js";
import type { Resource } from "./resource.js";

/** The URN that a resource with this name, type and parent has. */
export function createUrn(
  name: Input<string>,
  type: Input<string>,
  parent?: Resource | Input<URN>,
  project?: string,
  stack?: string,
): Output<string> {
  const given = hasMarker(parent, "__pulumiResource") ? (parent as Resource).urn : (parent as Input<URN> | undefined);
  const here = { project: project || getProject(), stack: stack || getStack() };
  return all([name, type, given ?? ""]).apply(([ownName, ownType, parentText]): string => {
    const parentUrn = urns.parseUrn(parentText);
    const isNested = parentUrn !== undefined && urns.urnType(parentUrn) !== urns.ROOT_STACK_TYPE;
    const place = isNested ? urns.splitUrn(parentUrn) : here;
    return urns.createUrn(place.stack, place.project, parentUrn, ownType, ownName);
  });
}

/** @internal */
export function aliasToUrn(alias: Input<URN | Alias>, name: string, type: string, parent?: Resource): Output<URN> {
  return output(alias).apply((given) => {
    if (typeof given === "string") return output(given);
    const oldParent = "parent" in given ? given.parent : parent;
    return createUrn(given.name ?? name, given.type ?? type, oldParent, given.project, given.stack);
  });
}

/** A child whose name starts with its parent's is taken to have been renamed with it. */
function underParentAlias(name: string, type: string, parentName: string, parentAlias: Input<URN>): Output<URN> {
  return output(parentAlias).apply((parentUrn) => {
    const oldName = name.startsWith(parentName) ? urns.urnName(parentUrn as Urn) + name.slice(parentName.length) : name;
    return createUrn(oldName, type, parentUrn);
  });
}

/** Every URN that a child may have had, given its own aliases and its parent's. */
export function allAliases(
  childAliases: Input<URN | Alias>[],
  childName: string,
  childType: string,
  parent: Resource,
  parentName: string,
): Output<URN>[] {
  const own = childAliases.map((alias) => aliasToUrn(alias, childName, childType, parent));
  const inherited = (parent.__aliases ?? []).flatMap((parentAlias) => [
    underParentAlias(childName, childType, parentName, parentAlias),
    ...own.map((alias) =>
      alias.apply((urn) =>
        underParentAlias(urns.urnName(urn as Urn), urns.urnType(urn as Urn), parentName, parentAlias),
      ),
    ),
  ]);
  return [...own, ...inherited];
}
