import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../error-codes.js";
import { manifestOf } from "../../inference/folder.js";
import { recordedPath } from "../../packages/paths.js";
import type { FoundSchema, PackageExtras, PublishSettings, SchemaRequest } from "../../packages/source.js";
import { inferFolder } from "./infer.js";
import { isSourcePlugin, runsOnPurlin } from "./runtimes.js";

function publishSettingsOf(folder: string): PublishSettings {
  const manifest = manifestOf(folder);
  if (!manifest.private) return manifest.publishConfig ?? {};
  throw new UserError("The provider is marked as private, so it is not published.", {
    code: "package/private",
    at: { file: join(folder, "package.json") },
    fix: 'Remove "private" to publish it.',
  });
}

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
  const extras = async (purpose: "add" | "gen-sdk" | "publish"): Promise<PackageExtras> => {
    // An added package runs from its source, so that an edit needs no second `package add`.
    if (purpose === "add") return {};
    if (purpose === "publish") await inferFolder(folder, { env, cwd: dir, typeCheck: true });
    return (await import("./package-extras.js")).providerExtras(folder, inferred);
  };
  const record = { source: recordedPath(dir, folder) };
  return { schema: inferred.schema, origin: source, record, extras, publishSettings: () => publishSettingsOf(folder) };
}
