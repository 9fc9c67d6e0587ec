import type { Urn } from "@purlin/protocol/urn";
import type { OperationKey, ResourceState } from "@purlin/state/snapshot";
import type { Entry } from "../planner/graph.js";
import type { Ledger } from "./ledger.js";

/** The resources whose objects a delete may have taken along. They are read again at the end of the run. */
export class AtRisk {
  readonly urns = new Set<Urn>();
  readonly #ledger: Ledger;
  readonly #pendingReads = new Map<Urn, Promise<OperationKey>>();
  readonly #looked = new Set<Entry>();
  #looks: Promise<unknown> = Promise.resolve();
  #entriesTaken = 0;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** What the run has made or changed since the last call. */
  takeChanged(): Entry[] {
    const added = this.#ledger.entries.slice(this.#entriesTaken);
    this.#entriesTaken += added.length;
    return added.filter((entry) => this.#ledger.isNew(entry));
  }

  /** Looks at each entry once in a run. Resolves when every look so far is over, those for other deletes too. */
  async lookOnce(entries: readonly Entry[], look: (entry: Entry) => Promise<void>): Promise<void> {
    const fresh = [...new Set(entries)].filter((entry) => !this.#looked.has(entry));
    for (const entry of fresh) this.#looked.add(entry);
    this.#looks = Promise.all([this.#looks, ...fresh.map(look)]);
    await this.#looks;
  }

  /** Journals the read before the delete, so that the next run makes it if this one is killed in between. */
  async addAhead(state: ResourceState): Promise<void> {
    this.urns.add(state.urn);
    if (!this.#pendingReads.has(state.urn))
      this.#pendingReads.set(state.urn, this.#ledger.beginOperation("reading", state));
    await this.#pendingReads.get(state.urn);
  }

  /** The reads have been made, and what they found has been saved. */
  async closeReads(): Promise<void> {
    for (const operation of await Promise.all(this.#pendingReads.values())) this.#ledger.forgetOperation(operation);
  }
}
