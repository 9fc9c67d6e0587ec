// Pulumi's and ts-node's ways to do without types.
import type { Environment } from "@purlin/support/processes";
import type { Tsconfig } from "../loader/tsconfig.js";

/** As ts-node reads its variables. */
export function tsNodeSwitch(value: string | undefined): boolean | undefined {
  if (/^(y|yes|true|1|on)$/i.test(value ?? "")) return true;
  return /^(n|no|false|0|off)$/i.test(value ?? "") ? false : undefined;
}

export function transpilesOnly(tsconfig: Tsconfig | undefined, env: Environment): boolean {
  const { typeCheck, transpileOnly, swc, transpiler } = tsconfig?.tsNode ?? {};
  if (tsNodeSwitch(env["TS_NODE_TYPE_CHECK"]) ?? typeCheck) return false;
  const pulumiSwitch = env["PULUMI_NODEJS_TRANSPILE_ONLY"];
  if (pulumiSwitch) return pulumiSwitch === "true";
  if (tsconfig?.givenOptions["noCheck"] || tsconfig?.tsNode.compilerOptions?.["noCheck"]) return true;
  return tsNodeSwitch(env["TS_NODE_TRANSPILE_ONLY"]) ?? Boolean(transpileOnly ?? swc ?? transpiler);
}
