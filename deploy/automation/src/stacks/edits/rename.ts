import { joinUrn, rootStackUrn, ROOT_STACK_TYPE, splitUrn, urnType, type Urn } from "@purlin/protocol/urn";
import { isResourceReference, ResourceReference, rewriteMap, type PropertyValue } from "@purlin/protocol/values";
import { rewriteReferences, type ResourceState, type Snapshot } from "@purlin/state/snapshot";
import { UserError } from "../../error-codes.js";
import type { Edit } from "../edit.js";
import { findUrns } from "./find.js";

/** Changes every URN in a resource: its own, those it refers to, and those inside its values. */
export function rewriteUrns(resource: ResourceState, rewrite: (urn: Urn) => Urn): ResourceState {
  const inValue = (value: PropertyValue): PropertyValue =>
    isResourceReference(value) ? new ResourceReference(rewrite(value.urn), value.id, value.packageVersion) : value;
  return {
    ...rewriteReferences(resource, rewrite),
    urn: rewrite(resource.urn),
    aliases: resource.aliases?.map(rewrite),
    viewOf: resource.viewOf && rewrite(resource.viewOf),
    inputs: rewriteMap(resource.inputs, inValue),
    outputs: rewriteMap(resource.outputs, inValue),
  };
}

export function rewriteSnapshot({ resources, pendingOperations }: Snapshot, rewrite: (urn: Urn) => Urn): Snapshot {
  return {
    resources: resources.map((resource) => rewriteUrns(resource, rewrite)),
    pendingOperations: pendingOperations.map(({ type, resource }) => ({
      type,
      resource: rewriteUrns(resource, rewrite),
    })),
  };
}

export function renameStackUrns(snapshot: Snapshot, stack: string, newProject: string | undefined): Snapshot {
  const all = [...snapshot.resources, ...snapshot.pendingOperations.map(({ resource }) => resource)];
  const own = all[0] && splitUrn(all[0].urn);
  return rewriteSnapshot(snapshot, (urn) => {
    const parts = splitUrn(urn);
    // A value may refer to a resource of another stack.
    if (parts.stack !== own?.stack || parts.project !== own.project) return urn;
    const project = newProject ?? parts.project;
    return parts.qualifiedType === ROOT_STACK_TYPE
      ? rootStackUrn(stack, project)
      : joinUrn({ ...parts, stack, project });
  });
}

export function renameResource(snapshot: Snapshot, text: string, name: string): Edit {
  const [from] = [...findUrns(snapshot, [text])] as [Urn];
  if (name === "") throw new UserError("A resource's name cannot be empty.", { code: "state/bad-name" });
  if (urnType(from) === ROOT_STACK_TYPE) {
    throw new UserError("That resource is the stack itself.", {
      code: "state/bad-name",
      fix: "Use `purlin stack rename`.",
    });
  }
  const to = joinUrn({ ...splitUrn(from), name });
  if (snapshot.resources.some(({ urn }) => urn === to)) {
    throw new UserError(`The state already has ${to}.`, { code: "state/name-taken", fix: "Choose another name." });
  }
  return { snapshot: rewriteSnapshot(snapshot, (urn) => (urn === from ? to : urn)), affected: [from] };
}
