import { diffPackages, type PackageModel, type SchemaDiff } from "@purlin/schema";
import { loadPackage } from "./load.js";
import type { SchemaRequest } from "./source.js";

/** What changed, for users of the SDK, between the schemas of two sources. */
export async function compareSchemas(
  oldSource: string,
  newSource: string,
  { dir, env }: Pick<SchemaRequest, "dir" | "env">,
): Promise<SchemaDiff> {
  const load = async (source: string): Promise<PackageModel> => {
    return (await loadPackage({ source, args: [], dir, env, log: () => {} })).model;
  };
  return diffPackages(await load(oldSource), await load(newSource));
}
