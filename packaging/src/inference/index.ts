// What `componentProviderHost` of the SDK needs of inference.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PackageSpec } from "@purlin/schema";
import { UserError } from "../error-codes.js";
import { inferWithCache } from "./cached.js";
import { entryOf, manifestOf, pinningVersion } from "./folder.js";
import { withReferences } from "./references.js";

export function packageFolderOf(start: string): string {
  for (let folder = start; dirname(folder) !== folder; folder = dirname(folder)) {
    if (existsSync(join(folder, "package.json"))) return folder;
  }
  return start;
}

export function versionOf(folder: string): string {
  return manifestOf(folder).version ?? "0.0.0";
}

export async function inferComponents(
  folder: string,
  given: PackageSpec,
  names: readonly string[],
): Promise<PackageSpec> {
  const header = {
    ...given,
    description: manifestOf(folder).description,
    language: pinningVersion(),
  };
  const request = { folder, entry: entryOf(folder), header, componentNames: names };
  const schema = (await inferWithCache(request, join(folder, "node_modules/.cache/purlin")))?.schema;
  const missing = names.filter((name) => !schema?.resources?.[`${given.name}:index:${name}`]);
  if (schema && missing.length === 0) return withReferences(schema, folder);
  throw new UserError(`The TypeScript source of ${missing.join(", ") || "a component"} was not found.`, {
    code: "provider/no-export",
    at: { file: request.entry },
    fix: "Declare each class in that file, or in one that it imports.",
  });
}
