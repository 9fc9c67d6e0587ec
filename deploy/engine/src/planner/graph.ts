import { providerReference, type Urn } from "@purlin/protocol/urn";
import { isProvider, referencesOf, type EntryKey, type ResourceState } from "@purlin/state/snapshot";

/** One resource in the state. Several can share a URN, when all but one wait for deletion. Only the ledger changes it. */
export interface Entry {
  readonly key: EntryKey;
  /** Its URN when the run began, which a state migration may have changed since. */
  readonly storedUrn: Urn;
  /** Its place in the graph, after all that it refers to. */
  position: number;
  /** As it was before the program's registrations. The graph is built from this. */
  base: ResourceState;
  state: ResourceState;
  /** It was removed, or another entry took its place. */
  gone: boolean;
}

export function referenceTo(provider: ResourceState): string {
  return providerReference(provider.urn, provider.id ?? "");
}

export function append<Key, Value>(index: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = index.get(key);
  if (values) values.push(value);
  else index.set(key, [value]);
}

/** Who refers to whom in the old state. */
export class Graph {
  readonly entries: readonly Entry[];
  /** Those that were waiting for deletion. */
  readonly leftovers: readonly Entry[];
  readonly #byUrn = new Map<Urn, Entry[]>();
  readonly #providers = new Map<string, Entry>();
  #dependents: Map<Entry, Entry[]> | undefined;

  constructor(entries: readonly Entry[]) {
    this.entries = entries;
    this.leftovers = entries.filter(({ base }) => base.delete);
    for (const entry of entries) {
      append(this.#byUrn, entry.base.urn, entry);
      if (isProvider(entry.base)) this.#providers.set(referenceTo(entry.base), entry);
    }
  }

  named(urn: Urn): readonly Entry[] {
    return this.#byUrn.get(urn) ?? [];
  }

  /** The entry with this URN that was not waiting for deletion. */
  live(urn: Urn): Entry | undefined {
    return this.named(urn).find((entry) => !entry.base.delete);
  }

  provider(reference: string | undefined): Entry | undefined {
    return reference ? this.#providers.get(reference) : undefined;
  }

  /** Its parent and provider too. A URN stands for every earlier entry that has it. */
  dependenciesOf(entry: Entry): Set<Entry> {
    const found = new Set<Entry>();
    for (const { kind, urn } of referencesOf(entry.base)) {
      const candidates = kind === "provider" ? [this.provider(entry.base.provider)] : this.named(urn);
      for (const candidate of candidates) {
        if (candidate && candidate.position < entry.position) found.add(candidate);
      }
    }
    return found;
  }

  dependentsOf(entry: Entry): readonly Entry[] {
    if (!this.#dependents) {
      this.#dependents = new Map();
      for (const dependent of this.entries) {
        for (const dependency of this.dependenciesOf(dependent)) append(this.#dependents, dependency, dependent);
      }
    }
    return this.#dependents.get(entry) ?? [];
  }

  childrenOf(entry: Entry): Entry[] {
    return this.dependentsOf(entry).filter((dependent) => dependent.base.parent === entry.base.urn);
  }

  /** The components that it depends on, each of which stands for all that is inside. */
  componentsUsedBy(entry: Entry): Entry[] {
    return referencesOf(entry.base)
      .filter(({ kind }) => kind !== "parent" && kind !== "provider")
      .flatMap(({ urn }) => this.named(urn).filter((named) => !named.base.custom));
  }
}

/** The starting items and all that `next` leads to. Items already in `reached` are not followed again. */
export function closure<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>, reached = new Set<T>()): Set<T> {
  const queue = [...starts];
  for (let item = queue.pop(); item !== undefined; item = queue.pop()) {
    if (reached.has(item)) continue;
    reached.add(item);
    for (const following of next(item)) queue.push(following);
  }
  return reached;
}
