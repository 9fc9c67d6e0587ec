import { isThenable } from "../markers.js";
import { output } from "../output/index.js";
import { isOutput } from "../output/output.js";
import type { ComponentResourceOptions, CustomResourceOptions, ResourceOptions } from "./options.js";
import { providersByPackage } from "./providers.js";

type Bag = Record<string, unknown>;

function asList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}

function isPending(value: unknown): boolean {
  return isOutput(value) || isThenable(value);
}

function mergeValues(first: unknown, second: unknown, isList: boolean): unknown {
  if (isPending(first)) return output<any>(first).apply((value) => mergeValues(value, second, isList));
  if (isPending(second)) return output<any>(second).apply((value) => mergeValues(first, value, isList));
  return isList || Array.isArray(first) || Array.isArray(second) ? [...asList(first), ...asList(second)] : second;
}

function mergeBags(first: object | undefined, second: object | undefined): Bag {
  const merged: Bag = { ...first };
  for (const [key, value] of Object.entries(second ?? {})) {
    merged[key] = mergeValues(merged[key], value, key === "dependsOn");
  }
  return merged;
}

/** New options in which lists, providers and hooks are joined, and any other value of `opts2` wins. */
export function mergeOptions(
  opts1: CustomResourceOptions | undefined,
  opts2: CustomResourceOptions | undefined,
): CustomResourceOptions;
export function mergeOptions(
  opts1: ComponentResourceOptions | undefined,
  opts2: ComponentResourceOptions | undefined,
): ComponentResourceOptions;
export function mergeOptions(opts1: ResourceOptions | undefined, opts2: ResourceOptions | undefined): ResourceOptions;
export function mergeOptions(opts1?: ComponentResourceOptions, opts2?: ComponentResourceOptions): ResourceOptions {
  const merged = mergeBags(opts1, opts2);
  if (opts1?.hooks || opts2?.hooks) merged.hooks = mergeBags(opts1?.hooks, opts2?.hooks);
  if (opts1?.providers || opts2?.providers) {
    const providers = { ...providersByPackage(opts1?.providers), ...providersByPackage(opts2?.providers) };
    merged.providers = Object.keys(providers).length > 0 ? providers : undefined;
  }
  return merged;
}
