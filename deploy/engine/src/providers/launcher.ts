import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { DownloadProgress, ProviderProcess } from "@purlin/plugins";
import type { DeploymentOptions } from "../options.js";
import { NotBegun } from "../run/control.js";
import type { Reporter } from "../run/reporter.js";
import { ViewChannels } from "../views/channels.js";
import { builtInProvider } from "./built-in.js";
import { Connection } from "./connection.js";
import { pluginVariables } from "./environment.js";
import { providerError } from "./errors.js";
import { BUILT_IN_PACKAGE, isDynamicPackage, type PackageSource } from "./settings.js";
import { switchesIn } from "./switches.js";

const BYTES_PER_MB = 1_000_000;
const CANCEL_WAIT_MS = 2000;

/** Starts provider processes, and ends them all with the run. */
export class Launcher {
  readonly views: ViewChannels;
  readonly #options: DeploymentOptions;
  readonly #reporter: Reporter;
  readonly #engineAddress: string;
  readonly #launches: Promise<ProviderProcess>[] = [];
  readonly #connections: Connection[] = [];
  readonly #warm = new Map<string, Promise<Connection>[]>();
  readonly #closing = new AbortController();

  constructor(options: DeploymentOptions, reporter: Reporter, engineAddress: string) {
    this.#options = options;
    this.#reporter = reporter;
    this.#engineAddress = engineAddress;
    this.views = new ViewChannels(engineAddress);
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
    const { stackOutputs, env } = this.#options;
    if (source.name === BUILT_IN_PACKAGE) return new Connection(builtInProvider(stackOutputs), switchesIn(env));
    return this.#warm.get(keyOf(source))?.shift() ?? this.#start(source);
  }

  /** Asks every provider to wind up its calls, and gives up the downloads and starts that are under way. */
  async cancel(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#connections.map((connection) => connection.cancel()));
  }

  /** As in Pulumi, every run ends with a cancel, on which providers tidy up. `hurry` ends the wait for that. */
  async close(hurry: Promise<void>): Promise<void> {
    const waiting = new AbortController();
    await Promise.race([this.cancel(), hurry, sleep(CANCEL_WAIT_MS, undefined, { signal: waiting.signal })]);
    waiting.abort();
    await Promise.allSettled(this.#launches.map(async (launch) => (await launch).stop()));
  }

  async #start(source: PackageSource): Promise<Connection> {
    const { name, version, downloadUrl, checksums, envVarMappings } = source;
    try {
      this.#closing.signal.throwIfAborted();
      const print = this.#reporter.outputSink(name);
      const launch = this.#options.plugins.launchProvider(
        { name, version, downloadUrl, checksums },
        {
          address: this.#engineAddress,
          onOutput: (line, stream) => print(stream, `${line}\n`),
          onProgress: (progress) => this.#reportProgress(progress),
          signal: this.#closing.signal,
          env: pluginVariables(name, this.#options),
          envVarMappings,
        },
      );
      this.#launches.push(launch);
      const plugin = await launch;
      const connection = new Connection(plugin.client, switchesIn(this.#options.env), this.views);
      const actualVersion = await connection.greet(this.#engineAddress, plugin.directory);
      await this.#warnIfOlder(source, actualVersion);
      if (source.parameterization) await connection.parameterize(source.parameterization);
      this.#connections.push(connection);
      this.#closing.signal.throwIfAborted();
      return connection;
    } catch (error) {
      throw this.#closing.signal.aborted ? new NotBegun() : providerError(error);
    }
  }

  async #warnIfOlder({ name, version }: PackageSource, actual: string | undefined): Promise<void> {
    if (!version || !actual || actual.replace(/^v/, "") === version) return;
    const { lt, valid } = await import("semver");
    if (!valid(actual) || !valid(version) || !lt(actual, version)) return;
    const message = `The plugin ${name} has version ${actual}, but ${version} was asked for. An older one may be on PATH.`;
    this.#reporter.warn("engine/old-plugin", message);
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
