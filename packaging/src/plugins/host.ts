import { createPluginHost, findPlugin, pluginLabel, startProvider } from "@purlin/plugins";
import type {
  EngineLink,
  Environment,
  PluginCommand,
  PluginHost,
  PluginSpec,
  ProviderProcess,
  ProviderResolver,
} from "@purlin/plugins";
import { UserError } from "../error-codes.js";
import { refusalOf } from "../packed/major-version.js";
import { carrierName, notInstalled, npmPackageCommand, type CarriedCommand } from "./resolvers/npm.js";
import { localPackageCommand, withRecordedSource } from "./resolvers/packages.js";
import { pluginSearch, type PluginContext } from "./search.js";

export interface ProjectHostOptions extends PluginContext {
  /** Asked before the project's own. */
  readonly resolvers?: readonly ProviderResolver[];
}

const TERRAFORM = "terraform-provider";
const PYTHON_DYNAMIC = "pulumi-python";

function isSystem({ name, downloadUrl }: PluginSpec): boolean {
  return name === "system" && !downloadUrl;
}

/** Whether Purlin itself serves the package, with no plugin to install. */
export function isBuiltIn(spec: PluginSpec): boolean {
  return isSystem(spec) || spec.name === TERRAFORM;
}

/** A project in another language may still have to delete what a Python program made. */
async function pythonDynamicProvider({ projectDir, cwd, project, env }: PluginContext): Promise<PluginCommand> {
  const options = project?.runtime?.name === "python" ? project.runtime.options : {};
  const { openPythonEnvironment } = await import("@purlin/langhost");
  const environment = await openPythonEnvironment({ projectDir, runtime: "python", options, main: cwd, env });
  return environment.dynamicProviderCommand();
}

function builtInResolver(context: PluginContext): ProviderResolver {
  let system: Promise<(engine: EngineLink) => ProviderProcess> | undefined;
  let terraform: Promise<ProviderResolver> | undefined;
  return async (spec, engine) => {
    if (isSystem(spec)) {
      system ??= import("./resolvers/system.js").then(({ systemLauncher }) => systemLauncher(context));
      return (await system)(engine);
    }
    if (spec.name === PYTHON_DYNAMIC) return pythonDynamicProvider(context);
    if (spec.name !== TERRAFORM) return undefined;
    terraform ??= import("../terraform/resolver.js").then(({ terraformResolver }) => terraformResolver(context));
    return (await terraform)(spec, engine);
  };
}

/** Finds a provider that comes with the project: by a path under `packages:`, or inside an npm package. */
export async function findProjectProvider(
  spec: PluginSpec,
  context: PluginContext,
): Promise<PluginCommand | CarriedCommand | undefined> {
  const found =
    (await localPackageCommand(spec, context)) ?? npmPackageCommand(spec, context.cwd ?? context.projectDir);
  if (found || carrierName(spec) === undefined) return found;
  const onMachine = await findPlugin("resource", spec, pluginSearch(context));
  if (!onMachine) throw notInstalled(spec);
  return onMachine;
}

/** Pulumi gives these to every plugin. */
function runtimeVariables({ project }: PluginContext): Environment {
  const options = Object.entries(project?.runtime?.options ?? {});
  return Object.fromEntries(options.map(([name, value]) => [`PULUMI_RUNTIME_${name.toUpperCase()}`, String(value)]));
}

/** A binary, and a package of the first release, do not refuse another major version by themselves. */
function forStateOnly(provider: ProviderProcess, refusal: string): ProviderProcess {
  const checkConfig = (): Promise<never> => Promise.reject(new UserError(refusal, { code: "plugin/other-major" }));
  return { ...provider, client: { ...provider.client, checkConfig } };
}

export function projectPluginHost(options: ProjectHostOptions): PluginHost {
  const settings = {
    ...pluginSearch(options),
    env: { ...options.env, ...runtimeVariables(options) },
    cwd: options.cwd,
  };
  const inProject: ProviderResolver = async (spec, engine) => {
    const command = await findProjectProvider(spec, options);
    const version = command && "version" in command ? command.version : undefined;
    const refusal = version && refusalOf({ name: spec.name, version }, spec.version);
    if (!command || !refusal) return command;
    return forStateOnly(await startProvider(command, pluginLabel("resource", spec), engine, settings), refusal);
  };
  const resolvers = [...(options.resolvers ?? []), builtInResolver(options), inProject];
  const host = createPluginHost({ ...settings, resolvers });
  return { launchProvider: (spec, engine) => host.launchProvider(withRecordedSource(spec, options), engine) };
}
