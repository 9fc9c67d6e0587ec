// Starts plugins that are a folder of source.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { chooseSdk, nodePluginCommand, openProgram } from "@purlin/langhost";
import { PLUGIN_PROJECT_FILE, type Environment, type PluginCommand } from "@purlin/plugins";
import { Field, readRuntime, SettingsFile, type ProjectRuntime } from "@purlin/project";
import { Excerpt, packagePath } from "@purlin/support";
import { findExecutable } from "@purlin/support/processes";
import { UserError } from "../../error-codes.js";

/** The script that serves a provider from its source, in the plugin's own process. */
const PROVIDER_DRIVER: string = packagePath("dist/packaging/src/plugins/source/driver.js");

const NODE_RUNTIMES = ["nodejs", "purlin"];
const DEFAULT_VIRTUALENV = "venv";
const SHOWN_OUTPUT_CHARACTERS = 2000;

/** An npm package needs no `PulumiPlugin.yaml`. */
export function isSourcePlugin(folder: string): boolean {
  return [PLUGIN_PROJECT_FILE, "package.json"].some((name) => existsSync(join(folder, name)));
}

export function runtimeOf(folder: string): ProjectRuntime {
  if (!isSourcePlugin(folder)) {
    throw new UserError(`${folder} is not a provider: it has neither ${PLUGIN_PROJECT_FILE} nor package.json.`, {
      code: "plugin/empty-folder",
      fix: "Give the provider's own folder, or its executable.",
    });
  }
  const file = SettingsFile.read(join(folder, PLUGIN_PROJECT_FILE));
  if (!file.exists) return { name: "nodejs", options: {} };
  const field = new Field(file, "plugin/invalid").get("runtime");
  const runtime = readRuntime(field);
  if (runtime && [...NODE_RUNTIMES, "python"].includes(runtime.name)) return runtime;
  throw field.error("must be nodejs or python.", "Build a plugin in another language into an executable.");
}

function publishedSdkOf(folder: string): string | undefined {
  const { kind, root } = chooseSdk(folder, undefined);
  return kind === "published" ? root : undefined;
}

export function isNodePlugin(folder: string): boolean {
  return NODE_RUNTIMES.includes(runtimeOf(folder).name);
}

/** Whether the plugin runs on our SDK and loader. */
export function runsOnPurlin(folder: string): boolean {
  return isNodePlugin(folder) && publishedSdkOf(folder) === undefined;
}

export function nodeProviderCommand(folder: string, options: ProjectRuntime["options"]): PluginCommand {
  const publishedSdk = publishedSdkOf(folder);
  if (!publishedSdk) return nodePluginCommand({ path: folder, options, driver: PROVIDER_DRIVER });
  const env = { PULUMI_NODEJS_TYPESCRIPT: String(options.typescript !== false) };
  return { file: process.execPath, args: [join(publishedSdk, "cmd/run-plugin/index.js"), folder], env };
}

function virtualenvOf({ virtualenv }: ProjectRuntime["options"]): string {
  return typeof virtualenv === "string" ? virtualenv : DEFAULT_VIRTUALENV;
}

function pythonCommand(folder: string, options: ProjectRuntime["options"], env: Environment): PluginCommand {
  const interpreter = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";
  const own = [virtualenvOf(options), ".venv"].map((name) => resolve(folder, name, interpreter)).find(existsSync);
  const shared = env.PULUMI_PYTHON_CMD || findExecutable("python3", env) || findExecutable("python", env);
  const file = options.virtualenv === undefined ? (own ?? shared) : own;
  if (file) return { file, args: ["-u", folder] };
  const create = `python3 -m venv ${virtualenvOf(options)} && ${virtualenvOf(options)}/bin/pip install -r requirements.txt`;
  throw new UserError(`The plugin in ${folder} has no Python to run on.`, {
    code: "plugin/no-python",
    fix: `Install Python 3, and run this in that folder: ${create}`,
  });
}

export function sourcePluginCommand(folder: string, env: Environment): PluginCommand {
  const { name, options } = runtimeOf(folder);
  const command = name === "python" ? pythonCommand(folder, options, env) : nodeProviderCommand(folder, options);
  return { ...command, directory: folder };
}

export async function installPluginDependencies(folder: string, env: Environment): Promise<void> {
  const { name, options } = runtimeOf(folder);
  const has = (entry: string): boolean => existsSync(join(folder, entry));
  const isPython = name === "python";
  if (isPython ? !has("requirements.txt") : !has("package.json") || has("node_modules")) return;
  const host = await openProgram({
    projectDir: folder,
    runtime: isPython ? "python" : "nodejs",
    options: isPython ? { ...options, virtualenv: virtualenvOf(options) } : options,
    env,
  });
  const printed = new Excerpt(SHOWN_OUTPUT_CHARACTERS);
  try {
    await host.installDependencies((_, text) => printed.add(text));
  } catch (error) {
    throw new UserError(
      `The dependencies of the plugin in ${folder} could not be installed.\n${String(printed).trim()}`,
      {
        code: "plugin/install-failed",
        cause: error,
      },
    );
  } finally {
    await host.close();
  }
}
