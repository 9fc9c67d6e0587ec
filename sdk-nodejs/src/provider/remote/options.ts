import type { Alias as WireAlias, ConstructRequest } from "@purlin/protocol/messages";
import { hooksFromNames, toInputs } from "../../host/index.js";
import { DependencyProviderResource, DependencyResource, rootStackResource } from "../../resource/index.js";
import type { Alias, ComponentResourceOptions, CustomTimeouts } from "../../resource/index.js";

function toAlias({ urn, spec }: WireAlias): string | Alias {
  if (!spec) return urn ?? "";
  const given = Object.entries({ name: spec.name, type: spec.type, stack: spec.stack, project: spec.project });
  const alias: Alias = Object.fromEntries(given.filter(([, value]) => value !== ""));
  if (spec.parentUrn) return { ...alias, parent: spec.parentUrn };
  return spec.noParent ? { ...alias, parent: rootStackResource } : alias;
}

function toTimeouts({ customTimeouts }: ConstructRequest): CustomTimeouts | undefined {
  const given = Object.entries(customTimeouts ?? {}).filter(([, duration]) => duration !== "");
  return given.length === 0 ? undefined : Object.fromEntries(given);
}

/** The options that the program gave a remote component, as its constructor expects them. */
export function componentOptions(request: ConstructRequest): ComponentResourceOptions {
  const resource = (urn: string): DependencyResource => new DependencyResource(urn);
  const providers = Object.entries(request.providers).map(([name, reference]) => {
    return [name, new DependencyProviderResource(reference)] as const;
  });
  const trigger = request.replacementTrigger;
  return {
    parent: request.parent ? resource(request.parent) : undefined,
    dependsOn: request.dependencies.map(resource),
    providers: Object.fromEntries(providers),
    aliases: request.aliases.map(toAlias),
    protect: request.protect,
    ignoreChanges: [...request.ignoreChanges],
    replaceOnChanges: [...request.replaceOnChanges],
    retainOnDelete: request.retainOnDelete,
    deletedWith: request.deletedWith ? resource(request.deletedWith) : undefined,
    replaceWith: request.replaceWith.map(resource),
    replacementTrigger: trigger === undefined || trigger === null ? undefined : toInputs({ trigger }).trigger,
    customTimeouts: toTimeouts(request),
    hooks: request.resourceHooks && hooksFromNames(request.resourceHooks),
  };
}
