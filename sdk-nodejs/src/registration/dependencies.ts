import { UNKNOWN_TEXT } from "@purlin/protocol/values";
import { errorAt } from "../describe-error.js";
import { hasMarker, isThenable } from "../markers.js";
import { isOutput, originOf, stateOf } from "../output/output.js";
import type { OutputState } from "../output/state.js";
import type { OutputInstance } from "../output/types.js";
import { providersByPackage } from "../resource/providers.js";
import type { ComponentResource, CustomResource, ProviderResource, Resource } from "../resource/resource.js";
import { currentScope } from "../scope/current.js";
import type { Task } from "../scope/work.js";

/** Thousands of registrations may go on at once, so each wait that they skip saves much garbage. */
export const knownUrns = new WeakMap<Resource, string>();

/** Throws the `Failure` of an Output that failed. */
export async function settle(output: OutputInstance<unknown>, task: Task, what: string): Promise<OutputState> {
  task.waitFor(what, originOf(output));
  const state = await stateOf(output);
  if (state.failure) throw state.failure;
  return state;
}

export async function urnOf(resource: Resource, task: Task, what: string): Promise<string> {
  if (!isOutput(resource.urn)) {
    const fix = "If its class has a field named `urn`, put `declare` before that field.";
    throw errorAt(task.site ?? new Error(), `For ${task.label}, ${what} is not a resource with a URN.\n${fix}`);
  }
  return (await settle(resource.urn, task, what)).value as string;
}

export async function providerReference(provider: ProviderResource | undefined, task: Task): Promise<string> {
  if (!provider) return "";
  const urn = await urnOf(provider, task, "its provider");
  const id = await settle(provider.id, task, "its provider");
  return `${urn}::${id.known && id.value ? (id.value as string) : UNKNOWN_TEXT}`;
}

export async function providerReferences(providers: ProviderResource[], task: Task): Promise<Record<string, string>> {
  const references: Record<string, string> = {};
  for (const [pkg, provider] of Object.entries(providersByPackage(providers))) {
    references[pkg] = await providerReference(provider, task);
  }
  return references;
}

/** The resources in an option such as `dependsOn`, which may be nested lists, promises and Outputs. */
export async function resourcesIn(given: unknown, task: Task, option: string): Promise<Set<Resource>> {
  const resources = new Set<Resource>();
  const queue = new Set([given]);
  for (const item of queue) {
    if (!item) continue;
    if (hasMarker(item, "__pulumiResource")) {
      resources.add(item as Resource);
    } else if (Array.isArray(item)) {
      item.forEach((member) => queue.add(member));
    } else if (isOutput(item)) {
      const state = await settle(item, task, `its option "${option}"`);
      if (state.known) queue.add(state.value);
      state.dependencies.forEach((resource) => resources.add(resource));
    } else if (isThenable(item)) {
      task.waitFor(`its option "${option}"`);
      queue.add(await currentScope().work.follow(item));
    } else {
      throw errorAt(
        task.site ?? new Error(),
        `The option "${option}" of ${task.label} holds a value that is not a resource.`,
      );
    }
  }
  return resources;
}

function isLocalComponent(resource: Resource): resource is ComponentResource {
  return hasMarker(resource, "__pulumiComponentResource") && !(resource as ComponentResource).__remote;
}

function isInside(resource: Resource | undefined, component: Resource): boolean {
  let ancestor = resource?.__parentResource;
  while (ancestor && ancestor !== component) ancestor = ancestor.__parentResource;
  return ancestor !== undefined;
}

/** A dependency on a local component is one on the resources inside it. */
export async function expandComponents(resources: Iterable<Resource>, task: Task): Promise<Resource[]> {
  const dependent = task.resource;
  const expanded: Resource[] = [];
  const queue = new Set(resources);
  for (const resource of queue) {
    if (resource === dependent) continue;
    if (!isLocalComponent(resource)) {
      expanded.push(resource);
      continue;
    }
    // A component's later children may be waiting for this one, as a child does for a provider made beside it.
    const isAround = isInside(dependent, resource);
    if (!isAround) {
      task.waitFor(`the component "${resource.__name}" to initialize`);
      await resource.__data;
    }
    for (const child of resource.__childResources ?? []) {
      const isLater = (child.__purlinSerial ?? 0) > (dependent?.__purlinSerial ?? 0);
      if (!(isAround && isLater)) queue.add(child);
    }
  }
  return expanded;
}

/** Waits for the resources. In a preview, one that is still to be created does not exist. */
export async function allExist(resources: readonly Resource[], task: Task): Promise<boolean> {
  for (const resource of resources) {
    const id = hasMarker(resource, "__pulumiCustomResource") ? (resource as CustomResource).id : undefined;
    const state = await settle(id ?? resource.urn, task, "a dependency");
    if (!state.known) return false;
  }
  return true;
}

export async function urnsOf(resources: Iterable<Resource>, task: Task, what: string): Promise<string[]> {
  const urns = new Set<string>();
  for (const resource of resources) urns.add(knownUrns.get(resource) ?? (await urnOf(resource, task, what)));
  return [...urns];
}

export async function dependencyUrns(resources: ReadonlySet<Resource>, task: Task): Promise<string[]> {
  return urnsOf(await expandComponents(resources, task), task, "a dependency");
}

/** What `dependencyUrns` gives, if it would have nothing to expand or wait for. */
export function dependencyUrnsAtHand(resources: ReadonlySet<Resource>): string[] | undefined {
  if (resources.size === 0) return [];
  const urns = new Set<string>();
  for (const resource of resources) {
    const urn = knownUrns.get(resource);
    if (urn === undefined || isLocalComponent(resource)) return undefined;
    urns.add(urn);
  }
  return [...urns];
}
