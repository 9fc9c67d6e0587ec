import type { Runtime } from "@purlin/codegen";

const SDK_IMPORT = /((?:require\(|from |import\(|import )["'])(?:purlin|@pulumi\/pulumi)(?=["']|\/(?!system["']))/g;

/** Makes compiled code, or its declarations, import the SDK that the package is for. */
export function withSdkImports(code: string, runtime: Runtime): string {
  return code.replace(SDK_IMPORT, `$1${runtime}`);
}
