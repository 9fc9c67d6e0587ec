import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../error-codes.js";
import { recordedPath } from "../../packages/paths.js";
import type { FoundSchema, SchemaRequest } from "../../packages/source.js";
import { inferFolder } from "./infer.js";
import { isSourcePlugin, runsOnPurlin } from "./runtimes.js";

/** A folder with the source of a provider that is written with `purlin/provider`. Any other must be started and asked. */
export async function providerFolderSource({
  source,
  dir,
  env,
  args,
}: SchemaRequest): Promise<FoundSchema | undefined> {
  const folder = resolve(dir, source);
  const hasExecutable = readdirSync(folder).some((name) => name.startsWith("pulumi-resource-"));
  if (hasExecutable || !isSourcePlugin(folder) || !runsOnPurlin(folder)) return undefined;
  const inferred = await inferFolder(folder, { env, cwd: dir });
  if (!inferred) return undefined;
  if (args.length > 0) {
    throw new UserError(`The provider in ${folder} takes no parameters.`, { code: "provider/parameters" });
  }
  const settings = ["package.json", "schema.json", "tsconfig.json"].map((name) => join(folder, name));
  const files = [...settings, ...inferred.files.filter((file) => !/[/\\]node_modules[/\\]/.test(file))];
  return { schema: inferred.schema, origin: source, files, record: { source: recordedPath(dir, folder) } };
}
