import type { Urn } from "@purlin/protocol/urn";
import { append, type Entry } from "../planner/graph.js";

/** Which entry each view belongs to. A view has no step of its own, so the graph leaves it out. */
export class ViewEntries {
  readonly #byOwner = new Map<Entry, Entry[]>();
  readonly #owners = new Map<Entry, Entry>();
  readonly #byUrn = new Map<Urn, Entry[]>();

  /** A view whose owner is missing stays an ordinary entry, which the next update forgets. */
  constructor(entries: readonly Entry[]) {
    const views = entries.filter(({ state }) => state.viewOf);
    if (views.length === 0) return;
    const candidates = new Map<Urn | undefined, Entry[]>();
    for (const entry of entries) append(candidates, entry.state.urn, entry);
    for (const view of views) {
      const named = candidates.get(view.state.viewOf) ?? [];
      const owner = named.find(({ state }) => Boolean(state.delete) === Boolean(view.state.delete)) ?? named[0];
      if (owner) this.assign(view, owner);
    }
  }

  has(entry: Entry): boolean {
    return this.#owners.has(entry);
  }

  of(owner: Entry | undefined): Entry[] {
    const views = (owner && this.#byOwner.get(owner)) ?? [];
    return views.filter((view) => !view.gone && this.#owners.get(view) === owner);
  }

  /** The view with this URN that is not waiting to go with a replaced owner. */
  live(urn: Urn): Entry | undefined {
    return this.#byUrn.get(urn)?.find(({ gone, state }) => !gone && !state.delete);
  }

  assign(view: Entry, owner: Entry): void {
    if (this.#owners.get(view) === owner) return;
    if (!this.has(view)) append(this.#byUrn, view.state.urn, view);
    this.#owners.set(view, owner);
    append(this.#byOwner, owner, view);
  }
}
