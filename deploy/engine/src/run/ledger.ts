import type { Urn } from "@purlin/protocol/urn";
import { Replayer, rewriteReferences } from "@purlin/state/snapshot";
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

/** What becomes of the entry whose place a new one takes. */
export interface Placement {
  readonly supersedes?: Entry;
  readonly condemns?: Entry;
}

/**
 * The stack's state as a run changes it, and the only writer of the journal. A change that `ends` an operation is
 * durable when its promise resolves. Other changes can be made again after a crash, and need no sync.
 */
export class Ledger {
  readonly base: Snapshot;
  readonly #baseEntries: Entry[];
  readonly #entries: Entry[];
  readonly #newEntries = new Set<Entry>();
  readonly #replayer: Replayer;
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
    this.#baseEntries = base.resources.map((state, key) => ({ key, base: state, state, gone: false }));
    this.#entries = [...this.#baseEntries];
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
    const key = this.#nextKey++;
    const entry = { key, base: state, state, gone: false };
    this.#entries.push(entry);
    if (!supersedes || ends !== undefined || this.isNew(supersedes)) this.#newEntries.add(entry);
    if (supersedes) supersedes.gone = true;
    if (condemns) condemns.state = { ...condemns.state, urn: state.urn, delete: true };
    await this.#save({ kind: "add", key, resource: state, supersedes: supersedes?.key, condemns: condemns?.key, ends });
    return entry;
  }

  edit(entry: Entry, state: ResourceState, ends?: OperationKey): Promise<void> {
    entry.state = state;
    return this.#save({ kind: "edit", key: entry.key, resource: state, ends });
  }

  /** An edit that ends no operation, and so has nothing to wait for. */
  amend(entry: Entry, state: ResourceState): void {
    entry.state = state;
    this.#note({ kind: "edit", key: entry.key, resource: state });
  }

  remove(entry: Entry, ends?: OperationKey): Promise<void> {
    entry.gone = true;
    return this.#save({ kind: "remove", key: entry.key, ends });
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
    else if (this.#accept(change)) this.#journal?.note(change);
  }

  async #record(change: StateChange): Promise<void> {
    if (this.#waiting) throw new Error("A provider was called before the run was allowed to write.");
    this.#noteKept();
    try {
      if (this.#accept(change)) await this.#journal?.record(change);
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
