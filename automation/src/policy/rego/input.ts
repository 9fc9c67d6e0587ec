// A resource as Rego's `input`, in the shape that Pulumi's OPA bridge gives it.
import type { AnalyzeRequest, AnalyzerResource } from "@purlin/protocol/messages";
import { revealSecrets, toJson, UNKNOWN_TEXT, type JsonValue, type PropertyMap } from "@purlin/protocol/values";

export type Path = readonly (string | number)[];

function plainJson(properties: PropertyMap): Record<string, JsonValue> {
  return toJson(revealSecrets(properties), () => null) as Record<string, JsonValue>;
}

/** Properties are at the top and win over the resource's facts, which are also there with `__` in front. */
export function resourceInput(resource: AnalyzeRequest, more: object = {}): object {
  const { type, urn, name, options, provider } = resource;
  const properties = plainJson(resource.properties);
  const { aliases, deleteBeforeReplaceDefined, deleteBeforeReplace, ...otherOptions } = options ?? {};
  const facts = {
    type,
    urn,
    name,
    properties,
    options: {
      ...otherOptions,
      aliasURNs: aliases,
      deleteBeforeReplace: deleteBeforeReplaceDefined ? deleteBeforeReplace : undefined,
    },
    provider: provider && { ...provider, properties: plainJson(provider.properties) },
    ...more,
  };
  const prefixed = Object.entries(facts).map(([key, value]) => [`__${key}`, value]);
  return { ...facts, ...properties, ...Object.fromEntries(prefixed) };
}

export function stackInput(resources: readonly AnalyzerResource[]): object {
  const inputs = resources.map((resource) => {
    const byProperty = Object.entries(resource.propertyDependencies).map(([key, { urns }]) => [key, urns]);
    const { dependencies } = resource;
    return resourceInput(resource, { dependencies, propertyDependencies: Object.fromEntries(byProperty) });
  });
  return { resources: inputs };
}

export function unknownPaths(value: unknown, path: Path = []): Path[] {
  if (value === UNKNOWN_TEXT) return [path];
  if (typeof value !== "object" || value === null) return [];
  const members = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return members.flatMap(([key, member]) => unknownPaths(member, [...path, key]));
}
