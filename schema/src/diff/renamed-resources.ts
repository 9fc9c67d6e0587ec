import type { PackageModel } from "../model.js";

/** Each resource that is gone or deprecated and that a new one has as an alias, with the token of the new one. */
export function renamedResources(before: PackageModel, after: PackageModel): Map<string, string> {
  const known = new Set(before.resources.map(({ token }) => token));
  const inUse = new Set(after.resources.filter(({ deprecation }) => !deprecation).map(({ token }) => token));
  const renames = after.resources
    .filter(({ token }) => inUse.has(token) && !known.has(token))
    .flatMap(({ token, aliases }) => aliases.map((alias) => [alias, token] as const));
  return new Map(renames.filter(([former]) => known.has(former) && !inUse.has(former)));
}
