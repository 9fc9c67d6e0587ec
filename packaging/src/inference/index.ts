// What `componentProviderHost` and `testProvider` of the SDK need of inference.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { PackageSpec } from "@purlin/schema";
import { UserError } from "../error-codes.js";
import { inferWithCache } from "./cached.js";
import { entryOf, manifestOf, pinningVersion, withHeader, writtenSchema } from "./folder.js";
import { withReferences } from "./references.js";

const CACHE = "node_modules/.cache/purlin";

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
  const schema = (await inferWithCache(request, join(folder, CACHE)))?.schema;
  const missing = names.filter((name) => !schema?.resources?.[`${given.name}:index:${name}`]);
  if (schema && missing.length === 0) return withReferences(schema, folder);
  throw new UserError(`The TypeScript source of ${missing.join(", ") || "a component"} was not found.`, {
    code: "provider/no-export",
    at: { file: request.entry },
    fix: "Declare each class in that file, or in one that it imports.",
  });
}

/** The schema of the provider whose package holds `start`. */
export async function inferProvider(start: string): Promise<PackageSpec> {
  const folder = packageFolderOf(resolve(start));
  const written = writtenSchema(folder);
  const request = { folder, entry: entryOf(folder), header: withHeader(folder, written) };
  const schema = written ? request.header : (await inferWithCache(request, join(folder, CACHE)))?.schema;
  if (schema) return withReferences(schema, folder);
  throw new UserError("The file does not export a provider.", {
    code: "provider/no-export",
    at: { file: request.entry },
    fix: "Give the provider's folder as the option `folder`.",
  });
}
