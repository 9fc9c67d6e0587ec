import type { Input, Inputs } from "./output/types.js";
import type { ResourceOptions } from "./resource/options.js";
import type { ProviderResource, Resource } from "./resource/resource.js";

export interface InvokeOptions {
  /** The function runs on this resource's provider for its package. */
  parent?: Resource;
  provider?: ProviderResource;
  version?: string;
  pluginDownloadURL?: string;
  /** Has no effect: every invoke is asynchronous. */
  async?: boolean;
}

export interface InvokeOutputOptions extends InvokeOptions {
  /** The function is not called until these resources exist. */
  dependsOn?: Input<Input<Resource>[]> | Input<Resource>;
}

/** Those of a resource's options that choose a provider. */
export function invokeOptionsFromResourceOptions(opts: ResourceOptions): InvokeOptions {
  const { parent, provider, version, pluginDownloadURL } = opts;
  return { parent, provider, version, pluginDownloadURL };
}

/** Those of a resource's options that choose a provider, and `dependsOn`. */
export function invokeOutputOptionsFromResourceOptions(opts: ResourceOptions): InvokeOutputOptions {
  return { ...invokeOptionsFromResourceOptions(opts), dependsOn: opts.dependsOn };
}

export interface InvokeTransformArgs {
  token: string;
  args: Inputs;
  opts: InvokeOptions;
}

export interface InvokeTransformResult {
  args: Inputs;
  opts: InvokeOptions;
}

/** Returns new arguments and options, or `undefined` to leave them. */
export type InvokeTransform = (
  args: InvokeTransformArgs,
) => Promise<InvokeTransformResult | undefined> | InvokeTransformResult | undefined;
