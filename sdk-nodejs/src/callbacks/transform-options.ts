// A transform gets and returns the same options as a constructor takes. The engine has them as a message.
import type * as messages from "@purlin/protocol/messages";
import { toInputs } from "../marshal/deserialize.js";
import { serializeValue } from "../marshal/serialize.js";
import { aliasMessages } from "../registration/aliases.js";
import {
  dependencyUrns,
  providerReference,
  providerReferences,
  resourcesIn,
  urnOf,
  urnsOf,
} from "../registration/dependencies.js";
import type { Alias, ComponentResourceOptions, CustomResourceOptions } from "../resource/options.js";
import { DependencyProviderResource, DependencyResource } from "../resource/resource.js";
import type { Task } from "../scope/work.js";
import { hookNames, hooksFromNames } from "./hook-bindings.js";

type Options = CustomResourceOptions & ComponentResourceOptions;

function resourceAt(urn: string): DependencyResource {
  return new DependencyResource(urn);
}

function toAlias({ urn, spec }: messages.Alias): string | Alias {
  if (!spec) return urn ?? "";
  const { name, type, stack, project, parentUrn, noParent } = spec;
  const parts = Object.entries({ name, type, stack, project }).filter(([, text]) => text !== "");
  const alias: Alias = Object.fromEntries(parts);
  if (noParent) return { ...alias, parent: undefined };
  return parentUrn ? { ...alias, parent: resourceAt(parentUrn) } : alias;
}

function optionsOfKind(custom: boolean, options: messages.ResourceOptions): Options {
  if (custom) {
    const { deleteBeforeReplace, additionalSecretOutputs } = options;
    return {
      deleteBeforeReplace,
      additionalSecretOutputs: [...additionalSecretOutputs],
      import: options.import || undefined,
    };
  }
  const providers = Object.entries(options.providers).map(([pkg, ref]) => [pkg, new DependencyProviderResource(ref)]);
  return { providers: Object.fromEntries(providers) };
}

export function optionsFromMessage(request: messages.TransformRequest, options: messages.ResourceOptions): Options {
  return {
    ...optionsOfKind(request.custom, options),
    parent: request.parent ? resourceAt(request.parent) : undefined,
    aliases: options.aliases.map(toAlias),
    customTimeouts: options.customTimeouts && { ...options.customTimeouts },
    deletedWith: options.deletedWith ? resourceAt(options.deletedWith) : undefined,
    dependsOn: options.dependsOn.map(resourceAt),
    hideDiffs: [...options.hideDiff],
    hooks: hooksFromNames(options.hooks),
    ignoreChanges: [...options.ignoreChanges],
    pluginDownloadURL: options.pluginDownloadUrl || undefined,
    protect: options.protect,
    provider: options.provider ? new DependencyProviderResource(options.provider) : undefined,
    replaceOnChanges: [...options.replaceOnChanges],
    replaceWith: options.replaceWith.map(resourceAt),
    replacementTrigger: toInputs({ trigger: options.replacementTrigger ?? null }).trigger ?? undefined,
    retainOnDelete: options.retainOnDelete,
    version: options.version || undefined,
  };
}

/** The protocol has no field for these, so the engine would never hear of them. */
function refuseLateOptions(opts: Options): void {
  for (const option of ["stateMigrations", "envVarMappings"] as const) {
    if (Object.keys(opts[option] ?? {}).length === 0) continue;
    throw new Error(`A transform cannot set the option "${option}". Give it to the resource, or use a transformation.`);
  }
}

export async function optionsToMessage(
  request: messages.TransformRequest,
  opts: Options,
  task: Task,
): Promise<messages.ResourceOptionsInit> {
  refuseLateOptions(opts);
  return {
    additionalSecretOutputs: opts.additionalSecretOutputs,
    aliases: await aliasMessages(opts.aliases, request.parent, task),
    customTimeouts: opts.customTimeouts,
    deleteBeforeReplace: opts.deleteBeforeReplace,
    deletedWith: opts.deletedWith && (await urnOf(opts.deletedWith, task, 'its option "deletedWith"')),
    dependsOn: await dependencyUrns(await resourcesIn(opts.dependsOn, task, "dependsOn"), task),
    hideDiff: opts.hideDiffs,
    hooks: opts.hooks && (await hookNames(opts.hooks, `${request.type}_${request.name}_transform`)),
    ignoreChanges: opts.ignoreChanges,
    import: opts.import,
    pluginChecksums: request.options?.pluginChecksums,
    pluginDownloadUrl: opts.pluginDownloadURL,
    protect: opts.protect,
    provider: await providerReference(opts.provider, task),
    providers: await providerReferences(Object.values(opts.providers ?? {}), task),
    replaceOnChanges: opts.replaceOnChanges,
    replaceWith: await urnsOf(opts.replaceWith ?? [], task, 'its option "replaceWith"'),
    replacementTrigger: await serializeValue(opts.replacementTrigger, task),
    retainOnDelete: opts.retainOnDelete,
    version: opts.version,
  };
}
