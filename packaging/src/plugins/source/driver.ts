// Runs in the plugin's own process, and serves whatever a provider's source exports.
import type { PackageSpec } from "@purlin/schema";
import { UserError } from "../../error-codes.js";
import { holdConsole } from "../../packed/console.js";
import { loadReferencedPackages } from "../../packed/references.js";
import { serveExports } from "../../packed/serve-exports.js";
import { inferFolder } from "./infer.js";

interface Plugin {
  readonly directory: string;
  readonly entry: string;
  readonly args: readonly string[];
  readonly load: () => Promise<unknown>;
}

export async function main({ directory, entry, args, load }: Plugin): Promise<void> {
  const releaseConsole = holdConsole();
  const exported = await load().finally(releaseConsole);
  const findSchema = async (): Promise<PackageSpec | undefined> => {
    const schema = (await inferFolder(directory, { env: process.env, cwd: process.cwd() }))?.schema;
    if (schema) loadReferencedPackages(schema, entry);
    return schema;
  };
  if (await serveExports(exported, findSchema, args)) return;
  throw new UserError("The file does not export a provider.", {
    code: "provider/no-export",
    at: { file: entry },
    fix: 'End it with `export default defineProvider({ resources: { ... } })`, from "purlin/provider".',
  });
}
