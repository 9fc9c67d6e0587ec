import { isProviderType, parseProviderReference, providerReference, type Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "./model.js";

export type ReferenceKind =
  "provider" | "parent" | "dependency" | "property dependency" | "deletedWith" | "replaceWith";

export interface Reference {
  readonly kind: ReferenceKind;
  readonly urn: Urn;
}

export function isProvider({ type }: Pick<ResourceState, "type">): boolean {
  return isProviderType(type);
}

/** What the resources of this provider have in their `provider` field. */
export function referenceTo({ urn, id }: Pick<ResourceState, "urn" | "id">): string {
  return providerReference(urn, id ?? "");
}

/** Everything that must come before `resource` in a snapshot. A URN may appear more than once. */
export function referencesOf(resource: ResourceState): Reference[] {
  const references: Reference[] = [];
  const provider = resource.provider ? parseProviderReference(resource.provider) : undefined;
  if (provider) references.push({ kind: "provider", urn: provider.urn });
  if (resource.parent) references.push({ kind: "parent", urn: resource.parent });
  for (const urn of resource.dependencies ?? []) references.push({ kind: "dependency", urn });
  for (const urns of Object.values(resource.propertyDependencies ?? {})) {
    for (const urn of urns) references.push({ kind: "property dependency", urn });
  }
  if (resource.deletedWith) references.push({ kind: "deletedWith", urn: resource.deletedWith });
  for (const urn of resource.replaceWith ?? []) references.push({ kind: "replaceWith", urn });
  return references;
}

/**
 * Points each reference at what `rewrite` gives for it; `undefined` drops it, though never the provider.
 * Gives the same object when nothing changes.
 */
export function rewriteReferences(
  resource: ResourceState,
  rewrite: (urn: Urn, kind: ReferenceKind) => Urn | undefined,
): ResourceState {
  if (referencesOf(resource).every(({ urn, kind }) => rewrite(urn, kind) === urn)) return resource;

  const rewriteAll = (urns: readonly Urn[], kind: ReferenceKind): Urn[] => [
    ...new Set(urns.flatMap((urn) => rewrite(urn, kind) ?? [])),
  ];
  const { parent, dependencies, propertyDependencies, deletedWith, replaceWith } = resource;
  const provider = resource.provider ? parseProviderReference(resource.provider) : undefined;
  const byProperty = Object.entries(propertyDependencies ?? {}).map(([property, urns]): [string, Urn[]] => [
    property,
    rewriteAll(urns, "property dependency"),
  ]);
  return {
    ...resource,
    provider: provider
      ? providerReference(rewrite(provider.urn, "provider") ?? provider.urn, provider.id)
      : resource.provider,
    parent: parent && rewrite(parent, "parent"),
    dependencies: dependencies && rewriteAll(dependencies, "dependency"),
    propertyDependencies: propertyDependencies && Object.fromEntries(byProperty),
    deletedWith: deletedWith && rewrite(deletedWith, "deletedWith"),
    replaceWith: replaceWith && rewriteAll(replaceWith, "replaceWith"),
  };
}
