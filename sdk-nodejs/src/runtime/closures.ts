// Purlin does not serialize closures. These keep their types, so that packages which mention them compile.
import type { Archive, Asset } from "../asset/index.js";
import type { Resource } from "../resource/resource.js";

export interface SerializeFunctionArgs {
  exportName?: string;
  serialize?: (o: any) => boolean;
  isFactoryFunction?: boolean;
  logResource?: Resource;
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

function refuse(): Promise<never> {
  const lines = [
    "Purlin's SDK does not turn a function into deployable code, as aws.lambda.CallbackFunction asks it to.",
    "Bundle the handler and pass it as an archive,",
    "or set the runtime option `sdk: pulumi` in Pulumi.yaml to run this project on the published @pulumi/pulumi.",
  ];
  return Promise.reject(new Error(lines.join("\n")));
}

/** Always rejects. */
export function serializeFunction(_func: Function, _args?: SerializeFunctionArgs): Promise<SerializedFunction> {
  return refuse();
}

/** Always rejects. */
export function serializeFunctionAsync(_func: Function, _serialize?: (o: any) => boolean): Promise<string> {
  return refuse();
}

/** Always rejects. */
export function computeCodePaths(
  _options?: CodePathOptions | string[],
  _extraIncludePackages?: string[],
  _extraExcludePackages?: string[],
): Promise<Map<string, Asset | Archive>> {
  return refuse();
}
