// Providers and policy packs that the Pulumi CLI runs from their source.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { nodePluginCommand } from "@purlin/langhost";
import { PLUGIN_PROJECT_FILE, type Environment, type PluginCommand } from "@purlin/plugins";
import { Field, readRuntime, SettingsFile, type ProjectRuntime } from "@purlin/project";
import { spawnSupervised } from "@purlin/support/processes";
import { nodeProviderCommand, runtimeOf } from "../plugins/source/runtimes.js";

function packSettings(folder: string): Field {
  return new Field(SettingsFile.read(join(folder, "PulumiPolicy.yaml")), "plugin/invalid");
}

export function packCommand(folder: string, options: ProjectRuntime["options"] | undefined): PluginCommand {
  const main = packSettings(folder).get("main").text() ?? ".";
  return nodePluginCommand({ path: resolve(folder, main), options, refusesStaleOutput: true });
}

/** On this process's own streams. The plugin ends when this process does, which Pulumi's host kills outright. */
async function runInPlace(command: PluginCommand, args: readonly string[], env: Environment): Promise<number> {
  const options = { cwd: process.cwd(), env: { ...env, ...command.env }, stdio: "inherit" } as const;
  const { code } = await spawnSupervised(command.file, [...command.args, ...args], options).exited;
  return code ?? 1;
}

/** Pulumi's host puts the runtime option `nodeargs` before the folder, and the plugin's own arguments after it. */
export async function runProviderFolder(args: readonly string[], env: Environment): Promise<number> {
  const found = args.findIndex((word) => existsSync(join(word, PLUGIN_PROJECT_FILE)));
  const [path = ".", ...own] = args.slice(Math.max(found, 0));
  const folder = resolve(path);
  return runInPlace(nodeProviderCommand(folder, runtimeOf(folder).options), own, env);
}

/** Pulumi's host starts a pack in its folder, with the stack's settings in the environment. */
export async function runPackFolder(env: Environment): Promise<number> {
  const folder = process.cwd();
  const runtime = readRuntime(packSettings(folder).get("runtime"));
  return runInPlace(packCommand(folder, runtime?.options), [], env);
}
