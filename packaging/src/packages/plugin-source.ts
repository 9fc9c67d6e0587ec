import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { looksLikePath, recordedPath } from "./paths.js";
import type { FoundSchema, SchemaRequest } from "./source.js";

/** A provider's binary or folder, or a plugin as `NAME[@VERSION]`. It is started and asked for its schema. */
export async function pluginSource({ source, args, dir, env, log, downloadUrl }: SchemaRequest): Promise<FoundSchema> {
  const [{ fetchPluginSchema }, { findProjectFile, loadProject }] = await Promise.all([
    import("../plugins/schema.js"),
    import("@purlin/project"),
  ]);
  const isPath = looksLikePath(source) || (source.startsWith("pulumi-resource-") && existsSync(resolve(dir, source)));
  const [name = "", version] = isPath ? [recordedPath(dir, source)] : source.split("@");
  const projectFile = findProjectFile(dir);
  const schema = await fetchPluginSchema({
    source: isPath ? name : source,
    parameters: args,
    downloadUrl,
    cwd: dir,
    env,
    project: projectFile ? loadProject(projectFile) : undefined,
    log,
  });
  const parameters = args.length > 0 ? args : undefined;
  return { schema, origin: source, version, record: { source: name, version, parameters } };
}
