import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isTruthy } from "@purlin/support";
import { findExecutable } from "@purlin/support/processes";
import { isInCache, markUsed, selectInstalled } from "./cache.js";
import { UserError } from "./error-codes.js";
import { checkSpec, executableName, installCommand, pluginLabel, sameVersion } from "./naming.js";
import type { PluginCommand, PluginKind, PluginSearch, PluginSpec } from "./types.js";

export const PLUGIN_PROJECT_FILE = "PulumiPlugin.yaml";
const EXTENSIONS = process.platform === "win32" ? [".exe", ".cmd"] : [""];

export function executableIn(folder: string, name: string): string | undefined {
  const files = EXTENSIONS.map((extension) => join(folder, name + extension));
  return files.find((file) => existsSync(file) && statSync(file).isFile());
}

export function binaryCommand(file: string): PluginCommand {
  return { file, args: [], directory: dirname(file) };
}

export function commandInFolder(kind: PluginKind, name: string, folder: string): PluginCommand | undefined {
  const file = executableIn(folder, executableName(kind, name));
  return file === undefined ? undefined : binaryCommand(file);
}

/** A plugin's folder holds its executable, or its source with a `PulumiPlugin.yaml`. */
export async function commandForFolder(
  kind: PluginKind,
  spec: PluginSpec,
  folder: string,
  search: PluginSearch,
): Promise<PluginCommand> {
  const { sourcePlugins } = search;
  const name = executableName(kind, spec.name);
  const binary = commandInFolder(kind, spec.name, folder);
  if (binary) return binary;
  if (sourcePlugins && existsSync(join(folder, PLUGIN_PROJECT_FILE))) return sourcePlugins.command(folder);
  const problem = existsSync(folder) ? `has neither ${name} nor ${PLUGIN_PROJECT_FILE}` : "does not exist";
  throw new UserError(`The ${pluginLabel(kind, spec)} should be in ${folder}, which ${problem}.`, {
    code: "plugin/empty-folder",
    fix: isInCache(folder, search)
      ? `Install it again with \`${installCommand(kind, spec)} --reinstall\`.`
      : "Correct its path in Pulumi.yaml.",
  });
}

export async function findProjectPlugin(
  kind: PluginKind,
  spec: PluginSpec,
  search: PluginSearch,
): Promise<PluginCommand | undefined> {
  const entry = search.plugins?.find((plugin) => {
    if (plugin.kind !== kind || plugin.name !== spec.name) return false;
    return !plugin.version || !spec.version || sameVersion(plugin.version, spec.version);
  });
  return entry && commandForFolder(kind, spec, resolve(search.projectDir, entry.path), search);
}

/** Looks on `PATH`, where any version will do, and then under `PULUMI_HOME`. */
export async function findMachinePlugin(
  kind: PluginKind,
  spec: PluginSpec,
  search: PluginSearch,
): Promise<PluginCommand | undefined> {
  const skipsPath = isTruthy(search.env.PULUMI_IGNORE_AMBIENT_PLUGINS);
  const ambient = skipsPath ? undefined : findExecutable(executableName(kind, spec.name), search.env);
  if (ambient) return binaryCommand(ambient);
  const installed = await selectInstalled(search, kind, spec);
  if (!installed) return undefined;
  markUsed(installed);
  return commandForFolder(kind, spec, installed.folder, search);
}

/** Looks under `plugins:`, on `PATH` and under `PULUMI_HOME`, in that order. Downloads nothing. */
export async function findPlugin(
  kind: PluginKind,
  spec: PluginSpec,
  search: PluginSearch,
): Promise<PluginCommand | undefined> {
  const checked = checkSpec(spec);
  return (await findProjectPlugin(kind, checked, search)) ?? findMachinePlugin(kind, checked, search);
}
