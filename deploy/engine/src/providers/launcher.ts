import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { DownloadProgress } from "@purlin/plugins";
import type { DeploymentOptions } from "../options.js";
import { NotBegun } from "../run/control.js";
import type { Endpoint } from "../run/endpoint.js";
import type { Reporter } from "../run/reporter.js";
import type { ViewChannels } from "../views/channels.js";
import { builtInProvider } from "./built-in.js";
import { Connection } from "./connection.js";
import { providerError } from "./errors.js";
import { BUILT_IN_PACKAGE, isDynamicPackage, type PackageSource } from "./settings.js";
import { startKey, startProvider, stopAll, type ProviderStart, type StartListener } from "./start.js";
import { switchesIn } from "./switches.js";

const BYTES_PER_MB = 1_000_000;
const CANCEL_WAIT_MS = 2000;

/** Starts provider processes, and ends them all with the run. */
export class Launcher {
  readonly views: ViewChannels;
  readonly #options: DeploymentOptions;
  readonly #reporter: Reporter;
  readonly #endpoint: Endpoint;
  readonly #starts: ProviderStart[] = [];
  readonly #connections: Connection[] = [];
  readonly #warm = new Map<string, Promise<Connection>[]>();
  readonly #closing = new AbortController();

  constructor(options: DeploymentOptions, reporter: Reporter, endpoint: Endpoint) {
    this.#options = options;
    this.#reporter = reporter;
    this.#endpoint = endpoint;
    this.views = endpoint.views;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Starts a process that will likely be wanted, while the program loads. A failure shows only if it is wanted. */
  warmUp(source: PackageSource): void {
    // A dynamic provider is the program itself.
    if (source.name === BUILT_IN_PACKAGE || isDynamicPackage(source.name)) return;
    const connection = this.#start(source);
    connection.catch(() => {});
    const key = startKey(source, this.#options);
    this.#warm.set(key, [...(this.#warm.get(key) ?? []), connection]);
  }

  /** A process that nothing else uses and that is not configured yet. */
  async launch(source: PackageSource): Promise<Connection> {
    const { stackOutputs, env } = this.#options;
    if (source.name === BUILT_IN_PACKAGE) return new Connection(builtInProvider(stackOutputs), switchesIn(env));
    return this.#warm.get(startKey(source, this.#options))?.shift() ?? this.#start(source);
  }

  /** Asks every provider to wind up its calls, and gives up the downloads and starts that are under way. */
  async cancel(): Promise<void> {
    this.#closing.abort();
    this.#endpoint.spares.cancel();
    await Promise.all(this.#connections.map((connection) => connection.cancel()));
  }

  /** As in Pulumi, every run ends with a cancel, on which providers tidy up. `hurry` ends the wait for that. */
  async close(hurry: Promise<void>): Promise<void> {
    const waiting = new AbortController();
    await Promise.race([this.cancel(), hurry, sleep(CANCEL_WAIT_MS, undefined, { signal: waiting.signal })]);
    waiting.abort();
    await Promise.all([stopAll(this.#starts), this.#endpoint.spares.close()]);
  }

  async #start(source: PackageSource): Promise<Connection> {
    try {
      const listener = this.#listenerFor(source);
      const spare = await this.#endpoint.spares.take(startKey(source, this.#options), listener);
      const connection = spare ?? (await this.#startAnew(source, listener));
      this.#connections.push(connection);
      this.#closing.signal.throwIfAborted();
      return connection;
    } catch (error) {
      throw this.#closing.signal.aborted ? new NotBegun() : providerError(error);
    }
  }

  async #startAnew(source: PackageSource, listener: StartListener): Promise<Connection> {
    const { signal } = this.#closing;
    signal.throwIfAborted();
    const { address, views } = this.#endpoint;
    const start = startProvider(source, this.#options, { address, views, signal }, listener);
    this.#starts.push(start);
    const connection = await start.connection;
    const { dryRun, headStart } = this.#options;
    // The user may edit a provider before approving, and the update must then run what is on disk.
    if (dryRun && (await start.process).isCurrent) headStart?.addProvider(source, this.#options);
    return connection;
  }

  #listenerFor(source: PackageSource): StartListener {
    const print = this.#reporter.outputSink(source.name);
    return {
      onOutput: (line, stream) => print(stream, `${line}\n`),
      onProgress: (progress) => this.#reportProgress(progress),
      onVersion: (version) => this.#warnIfOlder(source, version),
    };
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
