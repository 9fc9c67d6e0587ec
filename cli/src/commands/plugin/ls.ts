import { listPlugins, projectPlugins, type PluginDetails } from "@purlin/packaging/plugins";
import { defineCommand, flag, jsonFlag, type Context } from "../../kit/index.js";
import { workspaceFor } from "../../kit/workspace.js";
import { formatBytes } from "./sizes.js";

function day(time: Date | undefined): string {
  return time?.toISOString().slice(0, "0000-00-00".length) ?? "never";
}

const NONE_FOR_PROJECT =
  "This project uses no plugin from the cache. For the providers that it has added, run `purlin package ls`.";

async function usedByProject(plugins: readonly PluginDetails[], context: Context): Promise<PluginDetails[]> {
  const needed = await projectPlugins(workspaceFor(context).project, context.env);
  return plugins.filter(({ kind, name, version }) => {
    return kind === "resource" && needed.some((spec) => spec.name === name && (spec.version ?? version) === version);
  });
}

export const command = defineCommand({
  flags: { json: jsonFlag, project: flag.boolean("List only the plugins that this project uses", { short: "p" }) },
  examples: ["purlin plugin ls --json"],
  async run({ flags }, context) {
    const installed = await listPlugins({ projectDir: context.cwd, env: context.env });
    const plugins = flags.project ? await usedByProject(installed, context) : installed;
    if (flags.json) return context.printJson(plugins.map((plugin) => ({ ...plugin, folder: undefined })));
    if (plugins.length === 0) return context.notice(flags.project ? NONE_FOR_PROJECT : "No plugins are installed.");
    const rows = plugins.map(({ name, kind, version, size, installTime, lastUsedTime }) => {
      return [name, kind, version, formatBytes(size), day(installTime), day(lastUsedTime)];
    });
    context.printTable(["NAME", "KIND", "VERSION", "SIZE", "INSTALLED", "LAST USED"], rows);
    context.print(`\nTotal size: ${formatBytes(plugins.reduce((total, { size }) => total + size, 0))}`);
  },
});
