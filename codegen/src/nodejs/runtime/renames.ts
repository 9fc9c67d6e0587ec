// A resource that has not changed keeps its saved outputs, which may be from before a property was renamed.
import { pulumi } from "./globals.js";
import type { Output, Values } from "./sdk.js";

/** An object's token, or the way into each item of a list or a map. */
export type Route = string | { readonly each: readonly Route[] };

export interface Renamed {
  /** Today's name, then the earlier ones that programs may still read. */
  readonly names: readonly string[];
  readonly savedAs: readonly string[];
  readonly routes: readonly Route[];
}

export interface Renames {
  readonly outputs: readonly Renamed[];
  readonly types: Readonly<Record<string, readonly Renamed[]>>;
}

function underAllNames(value: unknown, routes: readonly Route[], renames: Renames): unknown {
  return routes.reduce((result, route) => followRoute(result, route, renames), value);
}

function followRoute(value: unknown, route: Route, renames: Renames): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (typeof route !== "string") {
    const enter = (item: unknown): unknown => underAllNames(item, route.each, renames);
    if (Array.isArray(value)) return value.map(enter);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, enter(item)]));
  }
  if (Array.isArray(value)) return value;
  const object: Values = { ...value };
  for (const { names, savedAs, routes } of renames.types[route]!) {
    const found = [...names, ...savedAs].map((name) => object[name]).find((member) => member !== undefined);
    if (found === undefined) continue;
    const entered = underAllNames(found, routes, renames);
    for (const name of names) object[name] = entered;
  }
  return object;
}

/** The mark tells the provider that it need not have the state rewritten for this program's sake. */
export function askForFormerNames(inputs: Values, { outputs }: Renames): void {
  for (const name of outputs.flatMap(({ savedAs }) => savedAs)) inputs[name] ??= undefined;
  inputs.__readsFormerNames = true;
}

/** In a preview, an output that the state lacks is unknown. */
async function firstWithValue(candidates: readonly Output[]): Promise<Output> {
  for (const candidate of candidates) {
    if ((await candidate.isKnown) && (await candidate.promise(true)) !== undefined) return candidate;
  }
  return candidates[0]!;
}

export function readFormerNames(resource: Record<string, Output>, renames: Renames): void {
  for (const { names, savedAs, routes } of renames.outputs) {
    const candidates = [...names, ...savedAs].map((name) => resource[name]!);
    const chosen = pulumi.output(firstWithValue(candidates));
    const output = chosen.apply((value) => underAllNames(value, routes, renames));
    for (const name of names) resource[name] = output;
  }
}
