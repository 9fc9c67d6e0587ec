import { didYouMean, isTruthy, isUserError } from "@purlin/support";
import { installedPlugins, pluginsFolder } from "./cache.js";
import { UserError } from "./error-codes.js";
import { commandForFolder, findMachinePlugin } from "./find.js";
import type { InstallOptions } from "./install/index.js";
import { executableName, installCommand, pluginLabel } from "./naming.js";
import type { PluginCommand, PluginKind, PluginSearch, PluginSpec } from "./types.js";

const NO_DOWNLOADS = "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION";

function nearMisses(kind: PluginKind, spec: PluginSpec, search: PluginSearch): string | undefined {
  const installed = installedPlugins(search).filter((plugin) => plugin.kind === kind);
  const versions = installed.filter(({ name }) => name === spec.name).map(({ version }) => version);
  if (versions.length > 0) return `Installed versions: ${versions.join(", ")}.`;
  const names = installed.map(({ name }) => name);
  return didYouMean(spec.name, names);
}

function missingPlugin(kind: PluginKind, spec: PluginSpec, search: PluginSearch, whyNotFetched: string): UserError {
  const places = `${executableName(kind, spec.name)} is not on PATH or in ${pluginsFolder(search)}`;
  const fix = `Run \`${installCommand(kind, spec)}\`, with --server or --file to say where it is.`;
  return new UserError(`The ${pluginLabel(kind, spec)} is missing: ${places}.\n${whyNotFetched}`, {
    code: "plugin/missing",
    fix: [nearMisses(kind, spec, search), fix].filter(Boolean).join(" "),
  });
}

/** The plugin on `PATH` or under `PULUMI_HOME`, where it is downloaded first if it is missing. */
export async function acquirePlugin(
  kind: PluginKind,
  spec: PluginSpec,
  options: InstallOptions,
): Promise<PluginCommand> {
  const found = await findMachinePlugin(kind, spec, options);
  if (found) return found;
  if (isTruthy(options.env[NO_DOWNLOADS])) {
    throw missingPlugin(kind, spec, options, `It was not downloaded, because ${NO_DOWNLOADS} is set.`);
  }
  const { installPlugin } = await import("./install/index.js");
  const installed = await installPlugin(kind, spec, options).catch((error: unknown) => {
    const unreachable = isUserError(error) && error.code === "plugin/download-failed";
    throw unreachable ? missingPlugin(kind, spec, options, error.problem) : error;
  });
  return commandForFolder(kind, spec, installed.folder, options);
}
