import { getProperty, revealSecrets } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { Limiter } from "@purlin/support";
import { ownsObject } from "../planner/gate.js";
import type { Found } from "./provider.js";

const READS_AT_ONCE = 8;

/**
 * Objects that new credentials find, and that so show them to be of the same account. A witness speaks for its own
 * type alone, since the read of another type may answer from the state without asking the server.
 */
export class Witnesses {
  readonly #resources: () => readonly ResourceState[];
  readonly #read: (state: ResourceState) => Promise<Found | undefined>;
  readonly #provenTypes = new Set<string>();
  readonly #searches = new Map<string, Promise<unknown>>();
  readonly #reads = new Limiter(READS_AT_ONCE);

  /** `resources` are the provider's own, and `read` uses the new credentials. */
  constructor(resources: () => readonly ResourceState[], read: (state: ResourceState) => Promise<Found | undefined>) {
    this.#resources = resources;
    this.#read = read;
  }

  /** A destroy deletes its witnesses, so each is noted when it is read. */
  note(state: ResourceState, found: Found | undefined): void {
    if (found && ownsObject(state) && isAsSaved(state, found)) this.#provenTypes.add(state.type);
  }

  async existFor({ type }: ResourceState): Promise<boolean> {
    if (!this.#searches.has(type)) this.#searches.set(type, this.#search(type));
    await this.#searches.get(type);
    return this.#provenTypes.has(type);
  }

  #search(type: string): Promise<unknown> {
    const examine = async (state: ResourceState): Promise<void> => {
      if (this.#provenTypes.has(type)) return;
      this.note(state, await this.#read(state).catch(() => undefined));
    };
    const candidates = this.#resources().filter((state) => state.type === type && ownsObject(state));
    return Promise.all(candidates.map((state) => this.#reads.run(() => examine(state))));
  }
}

/** Another account may have an object of the same name. Its ARN, URL or the like then differs. */
function isAsSaved(state: ResourceState, found: Found): boolean {
  const isUnchanged = ([key, saved]: [string, ResourceState["outputs"][string]]): boolean => {
    const before = revealSecrets(saved);
    const now = revealSecrets(getProperty(found.outputs, key) ?? null);
    return typeof before !== "string" || typeof now !== "string" || before === now;
  };
  return found.id === state.id && Object.entries(state.outputs).every(isUnchanged);
}
