// What `packages:` in Pulumi.yaml says of plugins.
import { statSync } from "node:fs";
import { basename, isAbsolute, resolve } from "node:path";
import { binaryCommand, commandInFolder, type PluginCommand, type PluginSpec } from "@purlin/plugins";
import { ownersBehind, type Owner } from "../../added/owners.js";
import { UserError } from "../../error-codes.js";
import { sourcePlugins, type PluginContext } from "../search.js";

export const SCHEMA_FILE: RegExp = /\.(json|ya?ml)(\.gz)?$/i;

export function isPath(source: string): boolean {
  return isAbsolute(source) || /^\.\.?([/\\]|$)/.test(source);
}

/** `aws` for `./bin/pulumi-resource-aws`. */
export function pluginNameAt(path: string): string {
  return basename(path, ".exe").replace(/^pulumi-resource-/, "");
}

/** For a provider's executable or folder. Undefined when there is nothing at the path. */
export async function commandAt(
  path: string,
  name: string,
  { env }: PluginContext,
): Promise<PluginCommand | undefined> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats && binaryCommand(path);
  return commandInFolder("resource", name, path) ?? sourcePlugins(env).command(path);
}

async function commandIn(owner: Owner, spec: PluginSpec, context: PluginContext): Promise<PluginCommand | undefined> {
  for (const [name, { source, parameters, at }] of owner.packages) {
    if (!isPath(source) || SCHEMA_FILE.test(source)) continue;
    // A parameterized package asks for its base plugin.
    if (spec.name !== (parameters.length > 0 ? pluginNameAt(source) : name)) continue;
    const command = await commandAt(resolve(owner.dir, source), spec.name, context);
    if (command) return command;
    throw new UserError(`The provider of the package ${name} should be at ${source}, which does not exist.`, {
      code: "plugin/missing",
      at,
      fix: "Correct the path, or add the package again with `purlin package add`.",
    });
  }
  return undefined;
}

/** The project's own entries come first, then those of its workspace and of the components that it uses. */
export async function localPackageCommand(
  spec: PluginSpec,
  context: PluginContext,
): Promise<PluginCommand | undefined> {
  const { project, projectDir: dir } = context;
  if (!project) return undefined;
  for (const owner of ownersBehind({ dir, file: "", keys: [], runtime: project.runtime, packages: project.packages })) {
    const command = await commandIn(owner, spec, context);
    if (command) return command;
  }
  return undefined;
}

/** Fills in the version and the server that the project records, where the program names none. */
export function withRecordedSource(spec: PluginSpec, { project }: PluginContext): PluginSpec {
  const recorded = [...(project?.packages.values() ?? [])].find(({ source }) => source === spec.name);
  if (!recorded) return spec;
  return {
    ...spec,
    version: spec.version || recorded.version,
    downloadUrl: spec.downloadUrl || recorded.pluginDownloadURL,
  };
}
