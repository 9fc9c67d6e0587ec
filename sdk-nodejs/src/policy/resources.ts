// Turns the analyzer protocol's resources into those that policies are handed.
import type { AnalyzeRequest, AnalyzerResource, AnalyzerResourceOptions } from "@purlin/protocol/messages";
import { RunError } from "../errors.js";
import { toPolicyProps } from "./props.js";
import type { PolicyResource, PolicyResourceOptions, ResourceDescription } from "./types.js";

const BASE_CLASSES = new Set(["Resource", "CustomResource", "ComponentResource", "ProviderResource"]);

/** The `isInstance` of an SDK's base class looks at live objects, and never at a type. */
function hasOwnTest(resourceClass: object | null): boolean {
  if (resourceClass === null) return false;
  if (!Object.hasOwn(resourceClass, "isInstance"))
    return hasOwnTest(Object.getPrototypeOf(resourceClass) as object | null);
  return !BASE_CLASSES.has((resourceClass as { name: string }).name);
}

function isOfClass(type: string, resourceClass: object): boolean {
  const { __pulumiType, isInstance } = resourceClass as {
    __pulumiType?: string;
    isInstance?: (obj: object) => boolean;
  };
  if (__pulumiType === undefined && !hasOwnTest(resourceClass)) {
    const { name } = resourceClass as { name?: string };
    throw new RunError(
      `The class ${name} does not tell its type, so it would match no resource. Give it a static __pulumiType, or compare args.type.`,
    );
  }
  return __pulumiType === type || isInstance?.call(resourceClass, { __pulumiType: type }) === true;
}

function toOptions(options: AnalyzerResourceOptions | undefined): PolicyResourceOptions {
  const { create = 0, update = 0, delete: remove = 0 } = options?.customTimeouts ?? {};
  return {
    protect: options?.protect ?? false,
    ignoreChanges: [...(options?.ignoreChanges ?? [])],
    aliases: [...(options?.aliases ?? [])],
    additionalSecretOutputs: [...(options?.additionalSecretOutputs ?? [])],
    customTimeouts: { createSeconds: create, updateSeconds: update, deleteSeconds: remove },
    ...(options?.deleteBeforeReplaceDefined && { deleteBeforeReplace: options.deleteBeforeReplace }),
    ...(options?.parent && { parent: options.parent }),
  };
}

export function describeResource(
  resource: AnalyzeRequest,
): ResourceDescription & { asType(resourceClass: object): any } {
  const { type, urn, name, provider } = resource;
  const props = toPolicyProps(resource.properties);
  return {
    type,
    urn,
    name,
    props,
    opts: toOptions(resource.options),
    provider: provider && {
      type: provider.type,
      urn: provider.urn,
      name: provider.name,
      props: toPolicyProps(provider.properties),
    },
    isType: (resourceClass) => isOfClass(type, resourceClass),
    asType: (resourceClass) => (isOfClass(type, resourceClass) ? props : undefined),
  };
}

/** With each URN that a resource refers to replaced by that resource. */
export function describeStack(resources: readonly AnalyzerResource[]): PolicyResource[] {
  const byUrn = new Map<string, PolicyResource>();
  for (const resource of resources) {
    byUrn.set(resource.urn, { ...describeResource(resource), dependencies: [], propertyDependencies: {} });
  }
  const find = (urns: readonly string[]): PolicyResource[] => urns.flatMap((urn) => byUrn.get(urn) ?? []);
  for (const { urn, parent, dependencies, propertyDependencies } of resources) {
    const byProperty = Object.entries(propertyDependencies).map(([key, { urns }]) => [key, find(urns)]);
    Object.assign(byUrn.get(urn)!, {
      parent: byUrn.get(parent),
      dependencies: find(dependencies),
      propertyDependencies: Object.fromEntries(byProperty),
    });
  }
  return [...byUrn.values()];
}
