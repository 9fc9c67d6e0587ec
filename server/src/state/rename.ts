import { joinUrn, ROOT_STACK_TYPE, rootStackUrn, splitUrn, type Urn } from "@purlin/protocol/urn";
import { SIGNATURE_KEY } from "@purlin/protocol/values";
import { isObject } from "@purlin/support";
import { mapJson, mapResources, type Resource, type State } from "./model.js";
import { renameUrns } from "./references.js";

/** Moves every URN of the stack `from` to the stack `to`. Both are full names. */
export function renameInState(state: State, from: string, to: string): State {
  const [, oldProject, oldStack] = from.split("/");
  const [, project = "", stack = ""] = to.split("/");
  const rename = (urn: string): string => {
    const parts = splitUrn(urn as Urn);
    if (parts.stack !== oldStack || parts.project !== oldProject) return urn;
    return parts.qualifiedType === ROOT_STACK_TYPE
      ? rootStackUrn(stack, project)
      : joinUrn({ ...parts, stack, project });
  };
  const inReference = (value: unknown): unknown => {
    if (!isObject(value) || !(SIGNATURE_KEY in value) || typeof value.urn !== "string") return undefined;
    return { ...value, urn: rename(value.urn) };
  };
  const renameResource = (resource: Resource): Resource => ({
    ...renameUrns(mapJson(resource, inReference) as Resource, rename),
    aliases: resource.aliases?.map(rename),
  });
  return { ...state, deployment: mapResources(state.deployment, renameResource) };
}

/** A state names the stack whose key it uses. If that is one of `formerNames`, it becomes `name`. */
export function pointKeyAt(state: State, name: string, formerNames: readonly string[]): State {
  const provider = state.deployment.secrets_providers;
  if (provider?.type !== "service" || !provider.state) return state;
  if (!formerNames.includes([provider.state.owner, provider.state.project, provider.state.stack].join("/")))
    return state;
  const [owner, project, stack] = name.split("/");
  const secrets_providers = { ...provider, state: { ...provider.state, owner, project, stack } };
  return { ...state, deployment: { ...state.deployment, secrets_providers } };
}
