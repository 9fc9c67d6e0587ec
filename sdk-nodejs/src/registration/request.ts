// Turns a resource's declaration into the message for the engine, waiting for all that it refers to.
import type { RegisterResourceRequestInit, SourcePositionInit, UrnList } from "@purlin/protocol/messages";
import { SECRECY_FEATURE, type PropertyMap } from "@purlin/protocol/values";
import { errorAt } from "../describe-error.js";
import { setEntry } from "../markers.js";
import { serializeProperties, serializeValue } from "../marshal/serialize.js";
import { holdsNotice, NOTICE_FIX, NOTICE_PROBLEM } from "../output/notice.js";
import { providersForChildren } from "../resource/providers.js";
import type { Resource } from "../resource/resource.js";
import { requireRelease } from "../scope/engine-features.js";
import type { Scope } from "../scope/scope.js";
import type { Task } from "../scope/work.js";
import { aliasMessages } from "./aliases.js";
import {
  dependencyUrns,
  dependencyUrnsAtHand,
  knownUrns,
  providerReference,
  providerReferences,
  resourcesIn,
  urnOf,
  urnsOf,
} from "./dependencies.js";
import type { Declaration } from "./start.js";

export interface Registration {
  readonly scope: Scope;
  readonly task: Task;
  readonly resource: Resource;
  readonly parent: Resource | undefined;
  readonly declared: Declaration;
  readonly position: SourcePositionInit | undefined;
}

export interface PluginChoice {
  readonly packageRef: string | undefined;
  readonly version?: string;
  readonly pluginDownloadUrl?: string;
}

/** What a registration and a read have in common. */
export interface Basics extends PluginChoice {
  readonly type: string;
  readonly name: string;
  readonly parent: string;
  readonly provider: string;
  readonly dependencies: string[];
  readonly additionalSecretOutputs: string[] | undefined;
  readonly acceptSecrets: true;
  readonly acceptResources: true;
}

interface Prepared {
  readonly basics: Basics;
  readonly properties: PropertyMap;
  readonly propertyDependencies: Record<string, UrnList>;
}

type PluginOptions = { readonly version?: string; readonly pluginDownloadURL?: string };

function pluginNamedIn({ version, pluginDownloadURL }: PluginOptions): PluginChoice {
  return { packageRef: undefined, version, pluginDownloadUrl: pluginDownloadURL };
}

/** A registered package already says which plugin it needs. */
export async function choosePlugin(
  pendingRef: Promise<string | undefined> | undefined,
  options: PluginOptions,
  task: Task,
): Promise<PluginChoice> {
  task.waitFor("its package to be registered");
  const packageRef = await pendingRef;
  return packageRef === undefined ? pluginNamedIn(options) : { packageRef };
}

/** A generated package names the secrets inside its outputs. Only Purlin's engine can mark those. */
async function withSecretPaths(
  scope: Scope,
  { additionalSecretOutputs, __secretPaths }: { additionalSecretOutputs?: string[]; __secretPaths?: unknown },
): Promise<string[] | undefined> {
  if (scope.isMocked || !(await scope.supports(SECRECY_FEATURE))) return additionalSecretOutputs;
  return [...(additionalSecretOutputs ?? []), ...(__secretPaths as string[])];
}

export async function prepare({ scope, task, resource, parent, declared }: Registration): Promise<Prepared> {
  const { type, name, custom, remote, props, opts } = declared;
  if (holdsNotice(name)) throw errorAt(task.site!, `The name of a ${type} ${NOTICE_PROBLEM}.\n${NOTICE_FIX}`);
  const hasExplicit = opts.dependsOn || opts.replaceWith;
  const explicit = hasExplicit && (await resourcesIn([opts.dependsOn, opts.replaceWith], task, "dependsOn"));
  const mode = { keepOutputValues: remote && !scope.isMocked, referencesAreFree: remote, lenient: !custom && !remote };
  const inputs = await serializeProperties(props, task, mode, ["id", "urn"]);
  const dependencies = new Set(explicit ? await dependencyUrns(explicit, task) : []);
  const propertyDependencies: Record<string, UrnList> = {};
  for (const [key, resources] of inputs.dependencies) {
    const urns = dependencyUrnsAtHand(resources) ?? (await dependencyUrns(resources, task));
    urns.forEach((urn) => dependencies.add(urn));
    setEntry(propertyDependencies, key, { urns });
  }
  const parentUrn = parent ? (knownUrns.get(parent) ?? (await urnOf(parent, task, "its parent"))) : "";
  // A provider of another package is only there for the children.
  const chosen = resource.__prov ?? (custom ? opts.provider : undefined);
  const provider = chosen ? await providerReference(chosen, task) : "";
  const { packageRef, version, pluginDownloadUrl } = declared.packageRef
    ? await choosePlugin(declared.packageRef, opts, task)
    : pluginNamedIn(opts);
  const basics: Basics = {
    type,
    name,
    parent: parentUrn,
    provider,
    packageRef,
    version,
    pluginDownloadUrl,
    dependencies: [...dependencies],
    additionalSecretOutputs:
      "__secretPaths" in opts ? await withSecretPaths(scope, opts) : opts.additionalSecretOutputs,
    acceptSecrets: true,
    acceptResources: true,
  };
  return { basics, properties: inputs.properties, propertyDependencies };
}

/** The options that only some engines have, or that need a server for callbacks. */
async function advancedOptions({ scope, task, declared }: Registration): Promise<RegisterResourceRequestInit> {
  const { deletedWith, replaceWith, replacementTrigger, transforms, hooks, stateMigrations } = declared.opts;
  let request: RegisterResourceRequestInit = {};
  if (deletedWith) {
    await scope.require("deletedWith", 'the option "deletedWith"');
    request = { ...request, deletedWith: await urnOf(deletedWith, task, 'its option "deletedWith"') };
  }
  if (replaceWith?.length) {
    await scope.require("replaceWith", 'the option "replaceWith"');
    request = { ...request, replaceWith: await urnsOf(replaceWith, task, 'its option "replaceWith"') };
  }
  if (replacementTrigger !== undefined) {
    await scope.require("replacementTrigger", 'the option "replacementTrigger"');
    request = { ...request, replacementTrigger: await serializeValue(replacementTrigger, task) };
  }
  if (transforms?.length) {
    const { transformCallbacks } = await import("../callbacks/transforms.js");
    request = { ...request, transforms: await transformCallbacks(scope, transforms) };
  }
  if (stateMigrations?.length) {
    const { migrationCallbacks } = await import("../callbacks/state-migrations.js");
    request = { ...request, stateMigrations: await migrationCallbacks(scope, stateMigrations) };
  }
  if (Object.keys(declared.opts.envVarMappings ?? {}).length > 0) {
    await requireRelease(scope, "envVarMappings", 'the option "envVarMappings"');
  }
  if (hooks) {
    const { hookNames } = await import("../callbacks/hook-bindings.js");
    request = { ...request, hooks: await hookNames(hooks, `${declared.type}_${declared.name}`) };
  }
  return request;
}

/** The message itself is made only when its turn comes, since thousands may be waiting. */
export async function registerRequest(registration: Registration): Promise<() => RegisterResourceRequestInit> {
  const { task, declared } = registration;
  const { custom, remote, opts } = declared;
  const { basics, properties, propertyDependencies } = await prepare(registration);
  const providers = custom ? undefined : await providerReferences(providersForChildren(opts), task);
  const aliases = opts.aliases && (await aliasMessages(opts.aliases, basics.parent, task));
  const advanced = await advancedOptions(registration);
  return () => ({
    custom,
    remote,
    object: properties,
    propertyDependencies,
    providers,
    aliases,
    aliasSpecs: true,
    protect: opts.protect,
    retainOnDelete: opts.retainOnDelete,
    deleteBeforeReplace: opts.deleteBeforeReplace,
    deleteBeforeReplaceDefined: opts.deleteBeforeReplace !== undefined,
    ignoreChanges: opts.ignoreChanges,
    replaceOnChanges: opts.replaceOnChanges,
    hideDiffs: opts.hideDiffs,
    importId: custom ? opts.import : undefined,
    customTimeouts: opts.customTimeouts,
    envVarMappings: opts.envVarMappings,
    supportsPartialValues: true,
    supportsResultReporting: true,
    sourcePosition: registration.position,
    // Written out, because spreading so many makes a slow object.
    type: basics.type,
    name: basics.name,
    parent: basics.parent,
    provider: basics.provider,
    packageRef: basics.packageRef,
    version: basics.version,
    pluginDownloadUrl: basics.pluginDownloadUrl,
    dependencies: basics.dependencies,
    additionalSecretOutputs: basics.additionalSecretOutputs,
    acceptSecrets: true,
    acceptResources: true,
    ...advanced,
  });
}
