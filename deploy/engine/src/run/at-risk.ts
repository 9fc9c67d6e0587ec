import type { Urn } from "@purlin/protocol/urn";
import type { OperationKey, ResourceState } from "@purlin/state/snapshot";
import type { Ledger } from "./ledger.js";

/** The resources whose objects a delete may have taken along. They are read again at the end of the run. */
export class AtRisk {
  readonly urns = new Set<Urn>();
  readonly #ledger: Ledger;
  readonly #pendingReads = new Map<Urn, Promise<OperationKey>>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** Journals the read before the delete, so that the next run makes it if this one is killed in between. */
  async addAhead(state: ResourceState): Promise<void> {
    this.urns.add(state.urn);
    if (!this.#pendingReads.has(state.urn)) this.#pendingReads.set(state.urn, this.#ledger.begin("reading", state));
    await this.#pendingReads.get(state.urn);
  }

  /** The reads have been made, and what they found has been saved. */
  async settle(): Promise<void> {
    for (const operation of await Promise.all(this.#pendingReads.values())) this.#ledger.forget(operation);
  }
}
