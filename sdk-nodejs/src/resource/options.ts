import type { Input, Inputs } from "../output/types.js";
import type { ResourceHookBinding } from "./hooks.js";
import type { ProviderResource, Resource } from "./resource.js";
import type { StateMigration } from "./state-migrations.js";

/** The name that a provider gave a resource. */
export type ID = string;

/** The name that identifies a resource in a stack. */
export type URN = string;

/** A resource's earlier identity. A part that is left out is the same as now. */
export interface Alias {
  name?: Input<string>;
  type?: Input<string>;
  /** `rootStackResource` means that it had no parent. */
  parent?: Resource | Input<URN>;
  stack?: Input<string>;
  project?: Input<string>;
}

/** Durations such as `5m` or `1h30m`. */
export interface CustomTimeouts {
  create?: string;
  update?: string;
  delete?: string;
  read?: string;
}

export interface ResourceOptions {
  /** Reads an existing resource with this ID in place of managing one. */
  id?: Input<ID>;
  parent?: Resource;
  /** Resources to wait for, besides those that the inputs come from. */
  dependsOn?: Input<Input<Resource>[]> | Input<Resource>;
  /** Refuses to delete or replace the resource. Children inherit it. */
  protect?: boolean;
  /** Paths of properties whose changes cause no update. */
  ignoreChanges?: string[];
  /** Paths of properties whose changes cause a replacement. */
  replaceOnChanges?: string[];
  /** The resource is replaced whenever this value changes. */
  replacementTrigger?: Input<any>;
  /** The version of the provider's plugin. */
  version?: string;
  /** Earlier identities, so that a renamed or moved resource is kept. */
  aliases?: Input<URN | Alias>[];
  provider?: ProviderResource;
  customTimeouts?: CustomTimeouts;
  /** Run in this process on the resource and its children. `transforms` also reach remote children. */
  transformations?: ResourceTransformation[];
  /** Run by the engine on the resource and its children. */
  transforms?: ResourceTransform[];
  /** Run in order on the saved state of the resource and its descendants, before any of them is compared. */
  stateMigrations?: StateMigration[];
  /** Looks up a resource that this deployment has already registered. */
  urn?: URN;
  pluginDownloadURL?: string;
  /** Deleting the resource only removes it from the state. */
  retainOnDelete?: boolean;
  /** When that resource is deleted too, this one goes with it and its provider is not asked. */
  deletedWith?: Resource;
  /** The resource is replaced whenever one of these is. */
  replaceWith?: Resource[];
  hooks?: ResourceHookBinding;
  /** Paths of properties whose changes are not shown in detail. */
  hideDiffs?: string[];
  /** For a provider: the value of each key's environment variable is passed under the mapped name. */
  envVarMappings?: Record<string, string>;
}

export interface CustomResourceOptions extends ResourceOptions {
  /** On a replacement, deletes the old resource before the new one is created. */
  deleteBeforeReplace?: boolean;
  /** Names of outputs to treat as secrets. */
  additionalSecretOutputs?: string[];
  /** Adopts the existing resource with this ID. */
  import?: ID;
}

export interface ComponentResourceOptions extends ResourceOptions {
  /** The providers that the component's children use, by package. */
  providers?: Record<string, ProviderResource> | ProviderResource[];
}

export interface ResourceTransformationArgs {
  resource: Resource;
  type: string;
  name: string;
  props: Inputs;
  opts: ResourceOptions;
}

export interface ResourceTransformationResult {
  props: Inputs;
  opts: ResourceOptions;
}

/** Returns new inputs and options, or `undefined` to leave them. */
export type ResourceTransformation = (args: ResourceTransformationArgs) => ResourceTransformationResult | undefined;

export interface ResourceTransformArgs {
  custom: boolean;
  type: string;
  name: string;
  props: Inputs;
  opts: ResourceOptions;
}

export interface ResourceTransformResult {
  props: Inputs;
  opts: ResourceOptions;
}

/** Returns new inputs and options, or `undefined` to leave them. */
export type ResourceTransform = (
  args: ResourceTransformArgs,
) => Promise<ResourceTransformResult | undefined> | ResourceTransformResult | undefined;
