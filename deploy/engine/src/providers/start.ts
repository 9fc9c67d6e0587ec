// A provider's process, from its launch until it is ready to be configured.
import type { EngineLink, ProviderProcess } from "@purlin/plugins";
import type { DeploymentOptions } from "../options.js";
import type { ViewChannels } from "../views/channels.js";
import { Connection } from "./connection.js";
import { pluginVariables } from "./environment.js";
import type { PackageSource } from "./settings.js";
import { switchesIn } from "./switches.js";

export interface StartListener extends Pick<EngineLink, "onOutput" | "onProgress"> {
  /** With the version that the plugin says it has. */
  onVersion(version: string | undefined): Promise<void> | void;
}

/** Where the provider reaches the engine. `signal` gives up the start. */
export interface StartPlace {
  readonly address: string;
  readonly views: ViewChannels;
  readonly signal: AbortSignal;
}

export interface ProviderStart {
  /** To be stopped even if the connection fails. */
  readonly process: Promise<ProviderProcess>;
  readonly connection: Promise<Connection>;
}

export function startProvider(
  source: PackageSource,
  options: DeploymentOptions,
  { address, views, signal }: StartPlace,
  listener: StartListener,
): ProviderStart {
  const { name, version, downloadUrl, checksums, envVarMappings, parameterization } = source;
  const process = options.plugins.launchProvider(
    { name, version, downloadUrl, checksums },
    { ...listener, address, signal, env: pluginVariables(name, options), envVarMappings },
  );
  const greet = async ({ client, directory }: ProviderProcess): Promise<Connection> => {
    const connection = new Connection(client, switchesIn(options.env), views);
    await listener.onVersion(await connection.greet(address, directory));
    if (parameterization) await connection.parameterize(parameterization);
    return connection;
  };
  return { process, connection: process.then(greet) };
}

/** Equal for two starts that would give the same process. */
export function startKey(source: PackageSource, options: DeploymentOptions): string {
  const { name, version, downloadUrl, envVarMappings, parameterization } = source;
  const parameter = parameterization && {
    ...parameterization,
    value: Buffer.from(parameterization.value).toString("base64"),
  };
  return JSON.stringify([name, version, downloadUrl, envVarMappings, parameter, pluginVariables(name, options)]);
}

export async function stopAll(starts: readonly ProviderStart[]): Promise<void> {
  await Promise.allSettled(starts.map(async ({ process }) => (await process).stop()));
}
