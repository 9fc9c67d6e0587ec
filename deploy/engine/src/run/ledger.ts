import type { Urn } from "@purlin/protocol/urn";
import { Replayer, rewriteReferences, ToldExtensions } from "@purlin/state/snapshot";
import type {
  EntryKey,
  Journal,
  OperationKey,
  OperationType,
  ResourceState,
  Snapshot,
  StateChange,
} from "@purlin/state/snapshot";
import { isUserError, messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { Graph, type Entry } from "../planner/graph.js";
import { ViewEntries } from "../views/entries.js";

/** What becomes of the entry whose place a new one takes. */
export interface Placement {
  readonly supersedes?: Entry;
  readonly condemns?: Entry;
}

/** One entry of the old state after a migration. A resource that the migration has added has no `entry` yet. */
export interface Restatement {
  readonly entry: Entry | undefined;
  readonly base: ResourceState;
  readonly state: ResourceState;
}

function newEntry(state: ResourceState, key: EntryKey): Entry {
  return { key, storedUrn: state.urn, position: key, base: state, state, gone: false };
}

/**
 * The stack's state as a run changes it, and the only writer of the journal. A change that `ends` an operation is
 * durable when its promise resolves. Other changes can be made again after a crash, and need no sync.
 */
export class Ledger {
  readonly base: Snapshot;
  readonly views: ViewEntries;
  #baseEntries: Entry[];
  readonly #entries: Entry[];
  readonly #newEntries = new Set<Entry>();
  readonly #replayer: Replayer;
  readonly #extensions = new ToldExtensions();
  readonly #journal: Journal | undefined;
  readonly #onFault: (error: unknown) => void;
  #graph: Graph | undefined;
  #nextKey: EntryKey;
  #nextOperation: OperationKey;
  #kept: EntryKey[] = [];
  /** Changes wait here until the run may write. */
  #waiting: StateChange[] | undefined = [];
  #written = false;
  #closed = false;

  constructor(base: Snapshot, journal: Journal | undefined, onFault: (error: unknown) => void) {
    this.base = base;
    this.#entries = base.resources.map(newEntry);
    this.views = new ViewEntries(this.#entries);
    this.#baseEntries = this.#entries.filter((entry) => !this.views.has(entry));
    this.#replayer = new Replayer(base);
    this.#journal = journal;
    this.#onFault = onFault;
    this.#nextKey = base.resources.length;
    this.#nextOperation = base.pendingOperations.length;
  }

  /** The entries that were there before the program's registrations. */
  get graph(): Graph {
    return (this.#graph ??= new Graph(this.#baseEntries.filter((entry) => !entry.gone)));
  }

  /** Every entry that there has been. The list grows as the run adds more. */
  get entries(): readonly Entry[] {
    return this.#entries;
  }

  /** Whether this run made, changed or adopted the entry's object. */
  isNew(entry: Entry): boolean {
    return this.#newEntries.has(entry);
  }

  allowWrites(): void {
    const waiting = this.#waiting ?? [];
    this.#waiting = undefined;
    for (const change of waiting) this.#send(change);
  }

  async beginOperation(type: OperationType, resource: ResourceState): Promise<OperationKey> {
    const operation = this.#nextOperation++;
    await this.#record({ kind: "begin", operation, type, resource });
    return operation;
  }

  endOperation(operation: OperationKey): Promise<void> {
    return this.#record({ kind: "end", ends: operation });
  }

  /** Drops an operation that changed nothing, or that an earlier run left. */
  forgetOperation(operation: OperationKey): void {
    this.#note({ kind: "end", ends: operation });
  }

  keep(entry: Entry): void {
    this.#kept.push(entry.key);
  }

  async add(state: ResourceState, { supersedes, condemns }: Placement, ends?: OperationKey): Promise<Entry> {
    const entry = this.#append(state);
    const { key } = entry;
    if (!supersedes || ends !== undefined || this.isNew(supersedes)) this.#newEntries.add(entry);
    if (supersedes) supersedes.gone = true;
    if (condemns) condemns.state = { ...condemns.state, urn: state.urn, delete: true };
    if (supersedes) this.#moveViews(supersedes, entry);
    if (condemns) this.#moveViews(condemns, condemns);
    await this.#save({ kind: "add", key, resource: state, supersedes: supersedes?.key, condemns: condemns?.key, ends });
    return entry;
  }

  edit(entry: Entry, state: ResourceState, ends?: OperationKey): Promise<void> {
    entry.state = state;
    this.#moveViews(entry, entry);
    return this.#save({ kind: "edit", key: entry.key, resource: state, ends });
  }

  /** An edit that ends no operation, and so has nothing to wait for. */
  amend(entry: Entry, state: ResourceState): void {
    entry.state = state;
    this.#moveViews(entry, entry);
    this.#note({ kind: "edit", key: entry.key, resource: state });
  }

  remove(entry: Entry, ends?: OperationKey): Promise<void> {
    entry.gone = true;
    this.#moveViews(entry, undefined);
    return this.#save({ kind: "remove", key: entry.key, ends });
  }

  putView(owner: Entry, state: ResourceState, supersedes: Entry | undefined): void {
    const view = this.#append({ ...state, delete: owner.state.delete });
    this.views.assign(view, owner);
    if (supersedes) supersedes.gone = true;
    this.#note({ kind: "add", key: view.key, resource: view.state, supersedes: supersedes?.key });
  }

  /** After a state migration: these become the graph, in this order. */
  restateBase(restatements: readonly Restatement[]): void {
    this.#baseEntries = restatements.map(({ entry: known, base, state }, position) => {
      const entry = known ?? this.#append(state);
      if (!known) this.#note({ kind: "add", key: entry.key, resource: state });
      else if (!entry.gone && entry.state !== state) this.amend(entry, state);
      return Object.assign(entry, { base, state, position });
    });
    this.#graph = new Graph(this.#baseEntries);
  }

  /** After a refresh: what is left becomes the graph, with no reference to what was found gone. */
  rebase(): void {
    const left = this.#baseEntries.filter((entry) => !entry.gone);
    const present = new Set(left.map((entry) => entry.state.urn));
    const heirs = new Map<Urn, Urn | undefined>();
    for (const { state } of this.#baseEntries) {
      if (present.has(state.urn)) heirs.set(state.urn, state.urn);
      else heirs.set(state.urn, state.parent && heirs.get(state.parent));
    }
    for (const entry of left) {
      const state = rewriteReferences(entry.state, (urn, kind) => {
        if (kind === "parent") return heirs.get(urn);
        return present.has(urn) ? urn : undefined;
      });
      if (state !== entry.state) this.#note({ kind: "edit", key: entry.key, resource: state });
      entry.base = entry.state = state;
    }
    this.#graph = undefined;
  }

  /** The state as written. A call that answers after this, when the run was killed, stays a pending operation. */
  close(): Snapshot {
    // A run that only kept resources leaves the journal empty.
    if (this.#written) this.#noteKept();
    this.#closed = true;
    return this.#replayer.snapshot();
  }

  #append(state: ResourceState): Entry {
    const entry = newEntry(state, this.#nextKey++);
    this.#entries.push(entry);
    return entry;
  }

  /** Views are parts of an object, so they follow it to another entry, and leave the state when it does. */
  #moveViews(from: Entry, to: Entry | undefined): void {
    for (const view of this.views.of(from)) {
      if (!to || to.state.pendingReplacement || to.state.external) {
        void this.remove(view);
        continue;
      }
      this.views.assign(view, to);
      const { urn, delete: isCondemned } = to.state;
      if (view.state.viewOf === urn && Boolean(view.state.delete) === Boolean(isCondemned)) continue;
      this.amend(view, { ...view.state, parent: urn, viewOf: urn, delete: isCondemned });
    }
  }

  async #save(change: StateChange & { readonly ends?: OperationKey }): Promise<void> {
    if (change.ends === undefined) this.#note(change);
    else await this.#record(change);
  }

  #note(change: StateChange): void {
    this.#noteKept();
    this.#send(change);
  }

  #noteKept(): void {
    if (this.#kept.length > 0) this.#send({ kind: "keep", keys: this.#kept });
    this.#kept = [];
  }

  #send(change: StateChange): void {
    if (this.#waiting) this.#waiting.push(change);
    else if (this.#accept(change)) this.#journal?.note(this.#extensions.shorten(change));
  }

  async #record(change: StateChange): Promise<void> {
    if (this.#waiting) throw new Error("A provider was called before the run was allowed to write.");
    this.#noteKept();
    try {
      if (this.#accept(change)) await this.#journal?.record(this.#extensions.shorten(change));
    } catch (cause) {
      const error = isUserError(cause)
        ? cause
        : new UserError(`The state could not be saved: ${messageOf(cause)}`, { code: "engine/save-failed", cause });
      this.#onFault(error);
      throw error;
    }
  }

  #accept(change: StateChange): boolean {
    if (this.#closed) return false;
    this.#written = true;
    this.#replayer.apply(change);
    return true;
  }
}
