// A checkpoint lists each extension package once, and its resources refer to that. In memory each has it at hand.
import { isObject } from "@purlin/support";
import type { Extension, ResourceState, Snapshot } from "../snapshot/model.js";

function isExtension(json: unknown): json is Extension {
  return isObject(json) && typeof json.name === "string";
}

/** `listed` is the deployment's field `extensions`. */
export function withListedExtension(resource: ResourceState, listed: unknown): ResourceState {
  const extension = resource.extensionRef && isObject(listed) ? listed[resource.extensionRef] : undefined;
  return isExtension(extension) ? { ...resource, extension } : resource;
}

export function withoutExtension(resource: ResourceState): ResourceState {
  return resource.extension ? { ...resource, extension: undefined } : resource;
}

/** Those in use, or nothing if there is none. */
export function listExtensions({ resources, pendingOperations }: Snapshot): Record<string, Extension> | undefined {
  const users = [...resources, ...pendingOperations.map(({ resource }) => resource)];
  const listed = new Map<string, Extension>();
  for (const { extensionRef, extension } of users) {
    if (extensionRef && extension) listed.set(extensionRef, extension);
  }
  return listed.size > 0 ? Object.fromEntries(listed) : undefined;
}
