// Runs the bridge in this process wherever a stack asks for the plugin `terraform-provider`.
import { providerEnvironment, whileUnchanged } from "@purlin/plugins";
import type { EngineLink, Environment, ProviderResolver } from "@purlin/plugins";
import {
  BASE_PLUGIN,
  fetchPinned,
  findStored,
  fromParameterization,
  isPath,
  locateLocal,
} from "@purlin/plugins/terraform";
import type { Context, Installed, Pin } from "@purlin/plugins/terraform";
import { createBridge, startTerraformPlugin, WorkingFolder, type LoadedProvider } from "@purlin/providers/terraform";
import { cachedSchema, fetchSchema } from "./schema-cache.js";
import { Warnings } from "./warnings.js";

export interface TerraformResolverOptions {
  readonly projectDir: string;
  /** The working folder of providers. `projectDir` by default. */
  readonly cwd?: string;
  readonly env: Environment;
}

async function locate(context: Context, pin: Pin): Promise<Installed> {
  if (isPath(pin.source)) return locateLocal(context, pin);
  return (await findStored(context, pin)) ?? fetchPinned(context, pin);
}

interface Loaded extends LoadedProvider {
  readonly isCurrent: () => boolean;
}

async function loadProvider(context: Context, pin: Pin, cwd: string, engine: EngineLink): Promise<Loaded> {
  const { name, version } = pin;
  const installed = await locate(context, pin);
  const isUnchanged = whileUnchanged(installed.file, cwd);
  const env = providerEnvironment(context.env, engine);
  const onLog = (line: string): void => engine.onOutput(line, "stderr");
  const [plugin, cached] = await Promise.all([
    startTerraformPlugin({ file: installed.file, name, cwd, env, onLog }),
    cachedSchema(context, installed),
  ]);
  try {
    if (cached?.needsSchemaCall) await plugin.client.getProviderSchema({});
    const schema = cached ?? (await fetchSchema(context, installed, plugin));
    const isCurrent = (): boolean => plugin.isRunning() && isUnchanged();
    return { name, version, plugin, schema, folder: new WorkingFolder(context.projectDir, cwd), isCurrent };
  } catch (error) {
    await plugin.stop();
    throw error;
  }
}

export function terraformResolver({ projectDir, cwd = projectDir, env }: TerraformResolverOptions): ProviderResolver {
  return async (spec, engine) => {
    if (spec.name !== BASE_PLUGIN.name) return undefined;
    const log = (message: string): void => engine.onOutput(message, "stdout");
    const context: Context = { projectDir, env, log, signal: engine.signal };
    const warnings = new Warnings(engine.address);
    let loaded: Loaded | undefined;
    const bridge = createBridge({
      load: async (parameter) => (loaded = await loadProvider(context, fromParameterization(parameter), cwd, engine)),
      warn: (urn, message) => warnings.send(urn, message),
    });
    return {
      client: bridge.client,
      isCurrent: () => loaded?.isCurrent() ?? true,
      async stop(): Promise<void> {
        await Promise.all([bridge.stop(), warnings.close()]);
      },
    };
  };
}
