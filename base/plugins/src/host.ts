import { ResourceProvider } from "@purlin/protocol/messages";
import { acquirePlugin } from "./acquire.js";
import { attachProvider, debugPort } from "./attach.js";
import { isCompiled, whileUnchanged } from "./changes.js";
import { connectPlugin } from "./connect.js";
import { findProjectPlugin } from "./find.js";
import { checkSpec, pluginLabel } from "./naming.js";
import { hungOnStart, startPlugin, startTimeoutSeconds } from "./start.js";
import type { EngineLink, Environment, PluginCommand, PluginHost, PluginHostOptions } from "./types.js";
import type { PluginSpec, ProviderProcess } from "./types.js";

/** The environment of one provider, whether it gets a process or runs in ours. */
export function providerEnvironment(base: Environment, engine: EngineLink): Environment {
  const env: Record<string, string | undefined> = { ...base, ...engine.env };
  for (const [from, to] of Object.entries(engine.envVarMappings ?? {})) {
    if (base[from] !== undefined) env[to] = base[from];
  }
  return env;
}

export async function startProvider(
  command: PluginCommand,
  label: string,
  engine: EngineLink,
  options: PluginHostOptions,
): Promise<ProviderProcess> {
  const cwd = options.cwd ?? options.projectDir;
  const isCurrent = (await isCompiled(command)) ? whileUnchanged(command.file, cwd) : undefined;
  const plugin = await startPlugin(command, {
    label,
    cwd,
    env: providerEnvironment(options.env, engine),
    engineAddress: engine.address,
    onOutput: (line, stream) => engine.onOutput(line, stream),
    signal: engine.signal,
  });
  const client = connectPlugin(ResourceProvider, plugin);
  const stop = (): Promise<void> => {
    client.close();
    return plugin.stop();
  };
  // A plugin can print a port and then never speak, and this is the first call that would wait for it.
  const handshake: typeof client.handshake = (request) => {
    return new Promise((resolve, reject) => {
      const seconds = startTimeoutSeconds(options.env);
      const timer = setTimeout(() => reject(hungOnStart(`The ${label}`, seconds)), seconds * 1000);
      client
        .handshake(request)
        .finally(() => clearTimeout(timer))
        .then(resolve, reject);
    });
  };
  return { client: { ...client, handshake }, directory: command.directory, isCurrent, stop };
}

async function locateProvider(
  spec: PluginSpec,
  engine: EngineLink,
  options: PluginHostOptions,
): Promise<ProviderProcess | PluginCommand> {
  const port = debugPort(spec.name, options.env);
  if (port !== undefined) return attachProvider(spec.name, port, engine);
  const listed = await findProjectPlugin("resource", spec, options);
  if (listed) return listed;
  for (const resolver of options.resolvers ?? []) {
    const claimed = await resolver(spec, engine);
    if (claimed) return claimed;
  }
  return acquirePlugin("resource", spec, {
    ...options,
    signal: engine.signal,
    onProgress: (progress) => engine.onProgress?.(progress),
  });
}

export function createPluginHost(options: PluginHostOptions): PluginHost {
  return {
    async launchProvider(wanted: PluginSpec, engine: EngineLink): Promise<ProviderProcess> {
      const spec = checkSpec(wanted);
      const found = await locateProvider(spec, engine, options);
      return "client" in found ? found : startProvider(found, pluginLabel("resource", spec), engine, options);
    },
  };
}
