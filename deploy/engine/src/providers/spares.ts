// Provider processes that a preview starts for the run after it, so that this one need not wait for them.
// The preview's own would not do: a provider may keep what it read or planned, and its credentials may expire.
import { setMaxListeners } from "node:events";
import { totalmem } from "node:os";
import { unlessUnimplemented } from "@purlin/protocol/rpc";
import type { DeploymentOptions } from "../options.js";
import type { Connection } from "./connection.js";
import type { PackageSource } from "./settings.js";
import { startKey, startProvider, stopAll, type ProviderStart, type StartListener, type StartPlace } from "./start.js";

/** A large provider takes hundreds of megabytes, and a small container must not run out for a spare. */
const LEAST_MEMORY_BYTES = 3 * 1024 ** 3;

interface Spare extends ProviderStart {
  /** All that it has said so far, which the run that takes it reports. */
  readonly said: ((listener: StartListener) => unknown)[];
  listener?: StartListener;
}

export function hasRoomForSpares(): boolean {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity) >= LEAST_MEMORY_BYTES;
}

export class Spares {
  readonly #place: StartPlace;
  readonly #closing = new AbortController();
  readonly #waiting = new Map<string, Spare>();
  readonly #starts: ProviderStart[] = [];

  constructor(place: Omit<StartPlace, "signal">) {
    this.#place = { ...place, signal: this.#closing.signal };
    setMaxListeners(0, this.#closing.signal);
  }

  /** Starts at most one for each package. */
  add(source: PackageSource, options: DeploymentOptions): void {
    const key = startKey(source, options);
    if (this.#closing.signal.aborted || this.#waiting.has(key) || !hasRoomForSpares()) return;
    const say = (tell: Spare["said"][number]): void => void (spare.listener ? tell(spare.listener) : said.push(tell));
    const said: Spare["said"] = [];
    const start = startProvider(source, options, this.#place, {
      onOutput: (line, stream) => say((listener) => listener.onOutput(line, stream)),
      onVersion: (version) => say((listener) => listener.onVersion(version)),
    });
    start.connection.catch(() => {});
    const spare: Spare = { ...start, said };
    this.#starts.push(start);
    this.#waiting.set(key, spare);
  }

  /** Gives nothing in place of one that failed to start, has died since, or is out of date. */
  async take(key: string, listener: StartListener): Promise<Connection | undefined> {
    const spare = this.#waiting.get(key);
    if (!spare) return undefined;
    this.#waiting.delete(key);
    let connection: Connection;
    try {
      connection = await spare.connection;
      await unlessUnimplemented(connection.client.getPluginInfo({}));
      if (!(await spare.process).isCurrent?.()) return undefined;
    } catch {
      return undefined;
    }
    spare.listener = listener;
    await Promise.all(spare.said.splice(0).map((tell) => tell(listener)));
    return connection;
  }

  /** Gives up the starts that are under way. */
  cancel(): void {
    this.#closing.abort();
  }

  /** Ends them all, taken or not. */
  async close(): Promise<void> {
    this.cancel();
    await stopAll(this.#starts);
  }
}
