// What `aws.lambda.CallbackFunction` and its like call. The work is in ../closures, which loads on first use.
import type { Archive, Asset } from "../asset/index.js";
import { callerFile } from "../closures/caller.js";
import type { Resource } from "../resource/resource.js";

export interface SerializeFunctionArgs {
  /** The name that the module exports the function under. The default is `handler`. */
  exportName?: string;
  /** Returns false for a captured value that is to be `undefined` in the code. */
  serialize?: (o: any) => boolean;
  /** The function is called once, when the module loads, and its result is exported. */
  isFactoryFunction?: boolean;
  logResource?: Resource;
  /** Without it, a captured secret Output is an error. With it, the caller must look at `containsSecrets`. */
  allowSecrets?: boolean;
}

export interface SerializedFunction {
  text: string;
  exportName: string;
  containsSecrets: boolean;
}

export interface CodePathOptions {
  extraIncludePaths?: string[];
  extraIncludePackages?: string[];
  extraExcludePackages?: string[];
  logResource?: Resource;
}

/** The text of a module that holds the function and the values that it captures. */
export async function serializeFunction(func: Function, args: SerializeFunctionArgs = {}): Promise<SerializedFunction> {
  const caller = callerFile(serializeFunction);
  const { serializeClosure } = await import("../closures/serialize.js");
  return serializeClosure(caller, func, args);
}

/** @deprecated Use `serializeFunction`. */
export async function serializeFunctionAsync(func: Function, serialize?: (o: any) => boolean): Promise<string> {
  return (await serializeFunction(func, { serialize })).text;
}

/** The project's `dependencies` that a function needs when it runs, by their paths in its archive. */
export async function computeCodePaths(
  options: CodePathOptions | string[] = {},
  extraIncludePackages?: string[],
  extraExcludePackages?: string[],
): Promise<Map<string, Asset | Archive>> {
  const caller = callerFile(computeCodePaths);
  const { publishedSdkFor } = await import("../closures/published-sdk.js");
  const isList = Array.isArray(options);
  const given = isList ? { extraIncludePaths: options, extraIncludePackages, extraExcludePackages } : options;
  return publishedSdkFor(caller).computeCodePaths(given);
}
