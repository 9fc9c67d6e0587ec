import type { Engine, ResourceMonitor } from "@purlin/protocol/messages";
import type { Client } from "@purlin/protocol/rpc";
import { Limiter } from "@purlin/support";
import { isGrpcError, RunError } from "../errors.js";
import { unsupported } from "./engine-features.js";
import { Failures, markReported } from "./failures.js";
import { runWithStore, type Store } from "./store.js";
import { Work } from "./work.js";

export type MonitorClient = Client<typeof ResourceMonitor>;
export type EngineClient = Client<typeof Engine>;

export interface Endpoints {
  /** A client, an address, or a way to make a client when it is first needed. */
  readonly monitor: MonitorClient | string | ((scope: Scope) => Promise<MonitorClient>);
  readonly engine: EngineClient | string | undefined;
}

/** Each open call holds its message in both processes, and no engine works on more than this at once by default. */
const REGISTRATIONS_IN_FLIGHT = 128;
const MOST_REGISTRATIONS_IN_FLIGHT = 10_000;

function registrationLimit(parallel: number | undefined): number {
  // Older Pulumi CLIs send the largest integer to mean "no limit".
  const isChosen = parallel !== undefined && parallel <= MOST_REGISTRATIONS_IN_FLIGHT;
  return isChosen ? Math.max(parallel, REGISTRATIONS_IN_FLIGHT) : REGISTRATIONS_IN_FLIGHT;
}

/** One run of a program: its connections, its pending work and its failures. */
export class Scope {
  readonly work = new Work();
  readonly failures = new Failures();
  /** State that lives as long as the run. Use `Symbol.for` keys. */
  readonly locals = new Map<symbol, unknown>();
  readonly registrations: Limiter;
  /** Mocks take plain values, and call transforms directly. */
  isMocked = false;
  /** Registrations wait for this, so that no resource slips past a transform that was added before it. */
  stackTransformsAdded: Promise<unknown> | undefined;
  lastLog: Promise<void> = Promise.resolve();
  waitsForShutdown = false;
  hasCallbacks = false;
  private hasEnded = false;
  private monitorClient: Promise<MonitorClient> | undefined;
  private engineClient: Promise<EngineClient> | undefined;
  private readonly features = new Map<string, Promise<boolean>>();
  private readonly closers: (() => unknown)[] = [];

  constructor(
    readonly store: Store,
    private readonly endpoints: Endpoints,
  ) {
    this.registrations = new Limiter(registrationLimit(store.settings.options.parallel));
  }

  get monitorAddress(): string | undefined {
    const { monitor } = this.endpoints;
    return typeof monitor === "string" ? monitor : undefined;
  }

  /** Calls from the engine arrive outside the run's async context. */
  enter<T>(work: () => T): T {
    return runWithStore(this.store, work);
  }

  /** The value under `key`, made on first use. */
  local<T>(key: symbol, create: () => T): T {
    if (!this.locals.has(key)) this.locals.set(key, create());
    return this.locals.get(key) as T;
  }

  /** Keeps the run from ending until the engine has finished its deletes. */
  stayUntilShutdown(): void {
    this.waitsForShutdown = true;
  }

  fail(error: unknown): void {
    this.failures.report(error);
  }

  private async connect<Name extends "ResourceMonitor" | "Engine">(name: Name, address: string): Promise<never> {
    const [messages, rpc] = await Promise.all([import("@purlin/protocol/messages"), import("@purlin/protocol/rpc")]);
    const connection = rpc.connect(messages[name], address);
    this.onClose(() => connection.close());
    return connection as never;
  }

  private openMonitor(): Promise<MonitorClient> {
    const { monitor } = this.endpoints;
    if (typeof monitor === "string") return this.connect("ResourceMonitor", monitor);
    return typeof monitor === "function" ? monitor(this) : Promise.resolve(monitor);
  }

  async callMonitor<T>(call: (monitor: MonitorClient) => Promise<T>): Promise<T> {
    if (this.hasEnded) throw markReported(new RunError("The run has ended, so the engine takes no more requests."));
    this.work.callsInFlight++;
    try {
      return await call(await (this.monitorClient ??= this.openMonitor()));
    } catch (error) {
      throw isGrpcError(error as Error) ? markReported(error as Error) : error;
    } finally {
      this.work.callsInFlight--;
      this.work.progress++;
    }
  }

  engine(): Promise<EngineClient> | undefined {
    const { engine } = this.endpoints;
    if (!engine) return undefined;
    return (this.engineClient ??=
      typeof engine === "string" ? this.connect("Engine", engine) : Promise.resolve(engine));
  }

  /** Asked only when a program uses the feature, so that most runs make no such call. */
  supports(feature: string): Promise<boolean> {
    if (!this.features.has(feature)) {
      const answer = this.callMonitor((monitor) => monitor.supportsFeature({ id: feature }));
      this.features.set(
        feature,
        answer.then(({ hasSupport }) => hasSupport),
      );
    }
    return this.features.get(feature)!;
  }

  async require(feature: string, usedFor: string): Promise<void> {
    if (!(await this.supports(feature))) throw unsupported(usedFor);
  }

  onClose(close: () => unknown): void {
    this.closers.push(close);
  }

  async close(): Promise<void> {
    this.hasEnded = true;
    this.store.callbacks?.shutdown();
    for (const close of this.closers.splice(0)) await close();
  }
}
