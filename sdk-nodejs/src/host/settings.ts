import type { EngineClient, MonitorClient } from "../scope/scope.js";

export interface RunSettings {
  readonly project: string;
  readonly stack: string;
  readonly organization?: string;
  readonly rootDirectory?: string;
  readonly dryRun: boolean;
  readonly parallel?: number;
  /** Plain text by full key, such as `aws:region`. Structured values are JSON. */
  readonly config?: Readonly<Record<string, string>>;
  readonly configSecretKeys?: readonly string[];
  /** A client, or an address. A connection that the run opens, it also closes. */
  readonly monitor: MonitorClient | string;
  /** Without one, log messages go to the console. */
  readonly engine?: EngineClient | string;
  /**
   * The process exists for this run alone. The run then needs no `AsyncLocalStorage`, takes every uncaught
   * error as its own, and ends when the event loop runs dry, so the host must `unref` its own handles.
   */
  readonly ownsProcess?: boolean;
  /**
   * For a run that shares its process: waits for what the program started without the SDK's knowledge, such as a timer.
   * It is called when the SDK has nothing left to do, and stops waiting once `isOver` holds.
   */
  readonly awaitLooseEnds?: (isOver: () => boolean) => Promise<void>;
  /** Ends the run as failed, without waiting for its work. */
  readonly signal?: AbortSignal;
}

export interface RunOutcome<T> {
  /** False also when the engine refused a resource or the program logged an error, and `errors` is then empty. */
  readonly succeeded: boolean;
  /** What the user's code threw or left unsettled, each once. */
  readonly errors: readonly unknown[];
  readonly value: T | undefined;
}
