import { setMaxListeners } from "node:events";
import type { DeploymentOptions } from "../options.js";
import type { DownloadProgress, Environment, ProviderProcess } from "../plugins/index.js";
import { Halt } from "../run/control.js";
import type { Reporter } from "../run/reporter.js";
import { builtInProvider } from "./built-in.js";
import { Connection } from "./connection.js";
import { providerError } from "./errors.js";
import { BUILT_IN_PACKAGE, isDynamicPackage, type PackageSource } from "./settings.js";

const BYTES_PER_MB = 1_000_000;

/** Starts provider processes, and ends them all with the run. */
export class Launcher {
  readonly #options: DeploymentOptions;
  readonly #reporter: Reporter;
  readonly #engineAddress: string;
  readonly #launches: Promise<ProviderProcess>[] = [];
  readonly #warm = new Map<string, Promise<Connection>[]>();
  readonly #closing = new AbortController();

  constructor(options: DeploymentOptions, reporter: Reporter, engineAddress: string) {
    this.#options = options;
    this.#reporter = reporter;
    this.#engineAddress = engineAddress;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Starts a process that will likely be wanted, while the program loads. A failure shows only if it is wanted. */
  warmUp(source: PackageSource): void {
    // A dynamic provider is the program itself.
    if (source.name === BUILT_IN_PACKAGE || isDynamicPackage(source.name)) return;
    const connection = this.#start(source);
    connection.catch(() => {});
    const key = keyOf(source);
    this.#warm.set(key, [...(this.#warm.get(key) ?? []), connection]);
  }

  /** A process that nothing else uses and that is not configured yet. */
  async launch(source: PackageSource): Promise<Connection> {
    if (source.name === BUILT_IN_PACKAGE) return new Connection(builtInProvider(this.#options.stackOutputs));
    return this.#warm.get(keyOf(source))?.shift() ?? this.#start(source);
  }

  async close({ interrupt }: { interrupt: boolean }): Promise<void> {
    this.#closing.abort();
    const stop = async (launch: Promise<ProviderProcess>): Promise<void> => {
      const started = await launch;
      if (interrupt) started.client.cancel({}).catch(() => {});
      await started.stop();
    };
    await Promise.allSettled(this.#launches.map(stop));
  }

  async #start(source: PackageSource): Promise<Connection> {
    const { name, version, downloadUrl, checksums, envVarMappings } = source;
    try {
      this.#closing.signal.throwIfAborted();
      const launch = this.#options.plugins.launchProvider(
        { name, version, downloadUrl, checksums },
        {
          address: this.#engineAddress,
          onOutput: (line, stream) => this.#reporter.output(name, stream, `${line}\n`),
          onProgress: (progress) => this.#reportProgress(progress),
          signal: this.#closing.signal,
          env: this.#environmentOf(name),
          envVarMappings,
        },
      );
      this.#launches.push(launch);
      const { client, directory } = await launch;
      const connection = new Connection(client);
      await connection.greet(source, this.#engineAddress, directory);
      return connection;
    } catch (error) {
      throw this.#closing.signal.aborted ? new Halt() : providerError(error);
    }
  }

  #environmentOf(name: string): Environment {
    const { project, config } = this.#options;
    if (!isDynamicPackage(name)) return { PULUMI_PROJECT: project };
    return { PULUMI_PROJECT: project, PULUMI_NODEJS_PROJECT: project, PULUMI_CONFIG: JSON.stringify(config.values) };
  }

  #reportProgress({ plugin, phase, receivedBytes, totalBytes }: DownloadProgress): void {
    const megabytes = (bytes: number): string => (bytes / BYTES_PER_MB).toFixed(1);
    const amount = totalBytes ? `${megabytes(receivedBytes)} of ${megabytes(totalBytes)}` : megabytes(receivedBytes);
    const messages = {
      downloading: `Downloading the ${plugin}: ${amount} MB`,
      installing: `Installing the ${plugin}`,
      done: `Installed the ${plugin}.`,
    };
    const ephemeral = phase !== "done";
    this.#reporter.log({ severity: "info", code: "engine/plugin-download", message: messages[phase], ephemeral });
  }
}

function keyOf({ name, version, downloadUrl, envVarMappings, parameterization }: PackageSource): string {
  const parameter = parameterization && {
    ...parameterization,
    value: Buffer.from(parameterization.value).toString("base64"),
  };
  return JSON.stringify([name, version, downloadUrl, envVarMappings, parameter]);
}
