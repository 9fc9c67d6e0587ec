import { setMaxListeners } from "node:events";
import { Engine, type LogRequestInit } from "@purlin/protocol/messages";
import { connect, isRpcError, RpcCode, RpcError, type Connection } from "@purlin/protocol/rpc";
import type { PropertyMap } from "@purlin/protocol/values";
import type { ProviderDefinition } from "../definition.js";
import { describeFailure } from "../failure.js";
import type { Context, ProviderLog } from "../resource-definition.js";
import { limitCalls, type CallLimit } from "../rest/limit-calls.js";
import { withoutFormerNames } from "./current-schema.js";
import { toPlainObject } from "./plain.js";
import type { PackageSchema } from "./schema.js";
import { SecretTexts } from "./secrets.js";

export interface ServedProviderOptions {
  readonly definition: ProviderDefinition;
  readonly schema: PackageSchema;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly engineAddress: string | undefined;
  /** Takes the log in the place of an engine. */
  readonly onLog?: (entry: LogRequestInit) => void;
}

export interface Operation {
  readonly urn?: string;
  /** All that the author's code is given, for the secrets in it. */
  readonly values: readonly PropertyMap[];
  readonly timeoutSeconds?: number;
  /** Applies beside the provider's own limit. */
  readonly limit?: CallLimit;
}

type Work<T> = (context: Context, secrets: SecretTexts) => Promise<T>;

const UNLIMITED: CallLimit = async (task) => task();

export function limitOf(concurrency: number | undefined): CallLimit {
  return concurrency === undefined ? UNLIMITED : limitCalls(concurrency);
}

/** The longest delay that a timer takes. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** One running instance of a provider. */
export class ServedProvider {
  readonly definition: ProviderDefinition;
  /** Without the deprecated properties that stand for earlier names. */
  readonly schema: PackageSchema;
  readonly env: ServedProviderOptions["env"];
  engineAddress: string | undefined;
  config: PropertyMap = {};
  /** The settings that each resource saves, to be found by when they change. One that is unset is `null`. */
  savableSettings: PropertyMap = {};
  client: unknown;
  /** False until `configure` has run, which a preview with unknown settings never does. */
  configured = false;
  readonly #cancellation = new AbortController();
  #engine: Connection<typeof Engine> | undefined;
  readonly #onLog: ServedProviderOptions["onLog"];
  readonly #limited: CallLimit;

  constructor({ definition, schema, env, engineAddress, onLog }: ServedProviderOptions) {
    this.definition = definition;
    this.schema = withoutFormerNames(schema);
    this.#onLog = onLog;
    this.#limited = limitOf(definition.concurrency);
    this.env = env;
    this.engineAddress = engineAddress;
    setMaxListeners(0, this.#cancellation.signal);
  }

  makeClient(settings: PropertyMap): Promise<unknown> {
    return this.run({ values: [] }, async ({ log, signal }) => {
      return this.definition.configure?.(toPlainObject(settings), { log, signal });
    });
  }

  cancel(): void {
    this.#cancellation.abort(new Error("The run was cancelled."));
  }

  close(): void {
    this.cancel();
    this.#engine?.close();
  }

  /** Runs the author's code. Its log is delivered before the answer, and neither holds a secret that it was given. */
  run<T>(operation: Operation, work: Work<T>): Promise<T> {
    const { signal } = this.#cancellation;
    const { limit = UNLIMITED } = operation;
    const wasCancelled = signal.aborted;
    const start = (): Promise<T> => {
      const isCancelledWhileQueued = signal.aborted && !wasCancelled;
      if (isCancelledWhileQueued) throw new RpcError(RpcCode.unknown, describeFailure(signal.reason));
      return this.#runNow(operation, work);
    };
    return limit(async () => this.#limited(start));
  }

  async #runNow<T>(operation: Operation, work: Work<T>): Promise<T> {
    const secrets = new SecretTexts(this.config, ...operation.values);
    let logged = Promise.resolve();
    const send =
      (severity: LogRequestInit["severity"], ephemeral: boolean) =>
      (message: string): void => {
        const entry = { severity, ephemeral, urn: operation.urn, message: secrets.mask(message) };
        logged = logged.then(() => this.#log(entry));
      };
    const log: ProviderLog = {
      debug: send("debug", false),
      info: send("info", false),
      warn: send("warning", false),
      status: send("info", true),
    };
    const { signal, release } = this.#signalFor(operation.timeoutSeconds);
    try {
      return await work({ client: this.client, log, signal, mask: (text) => secrets.mask(text) }, secrets);
    } catch (error) {
      throw isRpcError(error) ? error : new RpcError(RpcCode.unknown, secrets.mask(describeFailure(error)));
    } finally {
      release();
      await logged;
    }
  }

  #signalFor(timeoutSeconds: number | undefined): { signal: AbortSignal; release: () => void } {
    const cancelled = this.#cancellation.signal;
    if (!timeoutSeconds || cancelled.aborted) return { signal: cancelled, release() {} };
    const abort = new AbortController();
    const cancel = (): void => abort.abort(cancelled.reason);
    const expire = (): void => abort.abort(new Error(`The timeout of ${timeoutSeconds} seconds is up.`));
    const timer = setTimeout(expire, Math.min(timeoutSeconds * 1000, LONGEST_TIMEOUT_MS));
    cancelled.addEventListener("abort", cancel);
    const release = (): void => {
      clearTimeout(timer);
      cancelled.removeEventListener("abort", cancel);
    };
    return { signal: abort.signal, release };
  }

  async #log(entry: LogRequestInit): Promise<void> {
    this.#onLog?.(entry);
    if (!this.engineAddress) return;
    this.#engine ??= connect(Engine, this.engineAddress);
    // A lost message must not turn finished work into a failure.
    await this.#engine.log(entry).catch(() => {});
  }
}
