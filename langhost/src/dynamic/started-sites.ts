// The programs that have been started to supply providers. Each is a process, and each earlier config needs its own.
import type { ProviderSite } from "./site.js";

export interface StartedSite {
  /** Resolves when the program has run. Nothing if it could not be started. */
  readonly site: Promise<ProviderSite | undefined>;
  stop(): Promise<void>;
}

interface Group {
  readonly sites: Map<string, StartedSite>;
  readonly calls: Set<Promise<unknown>>;
}

/** A stack whose config changes with each release may have as many earlier configs as resources. */
const MOST_EARLIER_CONFIGS = 4;

/** Names the group of today's config, which is never ended to make room. */
export const TODAY = "";

function newGroup(): Group {
  return { sites: new Map(), calls: new Set() };
}

export class StartedSites {
  readonly #today = newGroup();
  readonly #earlier = new Map<string, Group>();
  readonly #stopping: Promise<void>[] = [];
  #isStopped = false;

  /** Runs `work` once there is room for the sites of this config. They are kept at least until it ends. */
  async during<Result>(configId: string, work: () => Promise<Result>): Promise<Result> {
    if (configId === TODAY) return work();
    while (!this.#earlier.has(configId)) {
      const [idleId] = [...this.#earlier].find(([, { calls }]) => calls.size === 0) ?? [];
      if (this.#earlier.size < MOST_EARLIER_CONFIGS) this.#earlier.set(configId, newGroup());
      else if (idleId === undefined) await this.#anyCallEnds();
      else this.#end(idleId);
    }
    const { calls } = this.#earlier.get(configId)!;
    const call: Promise<Result> = work().finally(() => calls.delete(call));
    calls.add(call);
    return call;
  }

  /** For an earlier config, call it inside `during`. */
  startOnce(configId: string, id: string, start: () => StartedSite): StartedSite["site"] {
    if (this.#isStopped) throw new Error("The dynamic provider has been stopped.");
    const { sites } = this.#earlier.get(configId) ?? this.#today;
    if (!sites.has(id)) sites.set(id, start());
    return sites.get(id)!.site;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    for (const configId of this.#earlier.keys()) this.#end(configId);
    await Promise.all([...this.#stopping, ...[...this.#today.sites.values()].map((site) => site.stop())]);
  }

  async #anyCallEnds(): Promise<void> {
    const running = [...this.#earlier.values()].flatMap(({ calls }) => [...calls]);
    // A failure is its own caller's to report.
    await Promise.race(running).catch(() => {});
  }

  #end(configId: string): void {
    for (const site of this.#earlier.get(configId)!.sites.values()) this.#stopping.push(site.stop());
    this.#earlier.delete(configId);
  }
}
