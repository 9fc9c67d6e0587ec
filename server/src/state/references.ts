// How resources name each other, and what keeps those names right when a URN changes or a resource goes.
import { createUrn, parseProviderReference, providerReference, splitUrn, urnName, urnType } from "@purlin/protocol/urn";
import type { Urn } from "@purlin/protocol/urn";
import type { Resource } from "./model.js";

/** Where `follow` gives nothing, the reference is dropped. */
function followDependencies(resource: Resource, follow: (urn: string) => string | undefined): Resource {
  const followAll = (urns: readonly string[] | null | undefined): string[] | undefined =>
    urns?.flatMap((urn) => follow(urn) ?? []);
  const byProperty = Object.entries(resource.propertyDependencies ?? {}).map(([key, urns]) => [
    key,
    followAll(urns) ?? [],
  ]);
  return {
    ...resource,
    dependencies: followAll(resource.dependencies),
    propertyDependencies: resource.propertyDependencies && Object.fromEntries(byProperty),
    replaceWith: followAll(resource.replaceWith),
    deletedWith: resource.deletedWith && follow(resource.deletedWith),
  };
}

export function renameUrns(resource: Resource, rename: (urn: string) => string): Resource {
  const provider = parseProviderReference(resource.provider ?? "");
  return {
    ...followDependencies(resource, rename),
    urn: rename(resource.urn),
    parent: resource.parent && rename(resource.parent),
    viewOf: resource.viewOf && rename(resource.viewOf),
    provider: provider ? providerReference(rename(provider.urn) as Urn, provider.id) : resource.provider,
  };
}

/** A resource that was registered under a new URN lists the old ones, which those not yet visited still use. */
export function resolveAliases(resources: readonly Resource[]): Resource[] {
  const current = new Map<string, string>();
  for (const { urn, parent, aliases } of resources) {
    for (const alias of aliases ?? []) current.set(alias, urn);
    const movedParent = parent && current.get(parent);
    if (!movedParent) continue;
    const { stack, project } = splitUrn(urn as Urn);
    current.set(urn, createUrn(stack, project, movedParent as Urn, urnType(urn as Urn), urnName(urn as Urn)));
  }
  if (current.size === 0) return [...resources];
  return resources.map((resource) => ({
    ...renameUrns(resource, (urn) => current.get(urn) ?? urn),
    aliases: undefined,
  }));
}

/** A refresh can remove a resource that others depend on. Its children go to the nearest ancestor that is left. */
export function dropDanglingReferences(resources: readonly Resource[], formerly: readonly Resource[]): Resource[] {
  const parents = new Map(formerly.map(({ urn, parent }) => [urn, parent]));
  const present = new Set(resources.map(({ urn }) => urn));
  const earlier = new Set<string>();
  return resources.map((resource) => {
    let { parent } = resource;
    for (let hops = parents.size; parent && !present.has(parent); hops--) {
      parent = hops > 0 ? parents.get(parent) : undefined;
    }
    const mended = { ...followDependencies(resource, (urn) => (earlier.has(urn) ? urn : undefined)), parent };
    earlier.add(resource.urn);
    return mended;
  });
}
