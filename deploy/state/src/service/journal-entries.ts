// Turns Purlin's changes into Pulumi's journal entries, which the service replays, also for a client that died.
// Pulumi's replay neither follows a rename nor mends the order, so after such a change the state is stated anew.
import { referencesOf, Replayer, ToldExtensions } from "../snapshot/index.js";
import type { EntryKey, Extension, OperationKey, PendingOperation } from "../snapshot/index.js";
import type { ResourceState, Snapshot, StateChange } from "../snapshot/index.js";
import { Mirror } from "./mirror.js";

export const EntryKind = {
  begin: 0,
  success: 1,
  failure: 2,
  outputs: 4,
  newBase: 5,
  foldIntoBase: 7,
  extension: 8,
} as const;

/** A journal entry before it is encoded, encrypted and numbered. */
export interface Entry {
  readonly kind: number;
  readonly operationID: number;
  readonly removeOld?: number;
  readonly removeNew?: number;
  readonly state?: ResourceState;
  readonly operation?: PendingOperation;
  readonly newSnapshot?: Snapshot;
  readonly extensionRef?: string;
  readonly extension?: Extension;
}

/** A replay copies resources with all their fields, so the key of each can be read from its result. */
type Keyed = ResourceState & { readonly journalKey: number };

function keyed(resource: ResourceState, journalKey: number): Keyed {
  return { ...resource, journalKey };
}

function keyOf(resource: ResourceState): number {
  return (resource as Keyed).journalKey;
}

function withKey(change: StateChange): StateChange {
  if (!("resource" in change)) return change;
  return { ...change, resource: keyed(change.resource, change.kind === "begin" ? change.operation : change.key) };
}

export class JournalTranslator {
  readonly #replayer: Replayer;
  readonly #extensions = new ToldExtensions();
  readonly #toldExtensions = new Set<string>();
  readonly #operationIds = new Map<OperationKey, number>();
  readonly #formerUrns = new Set<string>();
  #mirror: Mirror;
  #entries: Entry[] = [];
  #lastOperationId = 0;
  #mustRestate: boolean;
  #isFirst = true;

  /** `isStored` is false if the service has the base under another key. */
  constructor(base: Snapshot, isStored: boolean) {
    const resources = base.resources.map(keyed);
    const pendingOperations = base.pendingOperations.map(({ type, resource }, key) => {
      return { type, resource: keyed(resource, key) };
    });
    this.#replayer = new Replayer({ resources, pendingOperations });
    this.#mirror = new Mirror(resources.entries());
    // Pulumi's replay drops some of the base's pending operations, and has no way to end the others.
    this.#mustRestate = !isStored || pendingOperations.length > 0;
  }

  translate(changes: readonly StateChange[]): Entry[] {
    for (const given of changes) {
      const change = withKey(this.#extensions.restore(given));
      this.#replayer.apply(change);
      this.#follow(change);
    }
    if (this.#mustRestate || !this.#mirror.isValid()) this.#restate();
    this.#isFirst = false;
    return this.#entries.splice(0);
  }

  /** Entries that give this state, whichever of the earlier ones the service has. They end the journal. */
  overwrite({ resources, pendingOperations }: Snapshot): Entry[] {
    this.#entries = [];
    this.#stateAnew(resources, pendingOperations);
    return this.#entries.splice(0);
  }

  #follow(change: StateChange): void {
    if ("resource" in change) {
      this.#tellExtension(change.resource);
      this.#mustRestate ||= this.#usesFormerUrn(change.resource);
    }
    if (change.kind === "begin") return this.#begin(change.operation, change);
    if (change.kind === "keep") {
      for (const key of change.keys) this.#place(key, this.#mirror.slot(key).resource, key, this.#newOperationId());
      return;
    }
    const begun = change.ends === undefined ? undefined : this.#operationIds.get(change.ends);
    const operationID = begun ?? this.#newOperationId();
    if (change.kind === "add") return this.#add(change, operationID);
    if (change.kind === "end") return this.#emit({ kind: EntryKind.failure, operationID });
    if (change.kind === "edit") {
      this.#edit(change.key, change.resource);
      if (begun !== undefined) this.#emit({ kind: EntryKind.success, operationID });
      return;
    }
    this.#emit({ kind: EntryKind.success, operationID, ...this.#mirror.slot(change.key).position });
    this.#mirror.remove(change.key);
  }

  #add({ key, resource, supersedes, condemns }: Extract<StateChange, { kind: "add" }>, operationID: number): void {
    const previousKey = condemns ?? supersedes;
    const previous = previousKey === undefined ? undefined : this.#mirror.slot(previousKey).resource;
    if (previous && previous.urn !== resource.urn) {
      this.#formerUrns.add(previous.urn);
      this.#mustRestate = true;
    }
    // Pulumi's own mark for this is lost on a resource that has been edited.
    if (previous && condemns !== undefined) this.#edit(condemns, { ...previous, delete: true });
    this.#place(key, resource, supersedes, operationID);
  }

  #begin(key: OperationKey, { type, resource }: PendingOperation): void {
    const operationID = this.#newOperationId();
    this.#operationIds.set(key, operationID);
    this.#emit({ kind: EntryKind.begin, operationID, operation: { type, resource } });
  }

  #place(key: EntryKey, state: ResourceState, supersedes: EntryKey | undefined, operationID: number): void {
    const position = supersedes === undefined ? undefined : this.#mirror.slot(supersedes).position;
    if (supersedes !== undefined) this.#mirror.remove(supersedes);
    this.#mirror.place(key, state, operationID);
    this.#emit({ kind: EntryKind.success, operationID, state, ...position });
  }

  #edit(key: EntryKey, state: ResourceState): void {
    const { position } = this.#mirror.slot(key);
    this.#mirror.replace(key, state);
    this.#emit({ kind: EntryKind.outputs, operationID: this.#newOperationId(), state, ...position });
  }

  #usesFormerUrn(resource: ResourceState): boolean {
    if (this.#formerUrns.size === 0) return false;
    return [resource, ...referencesOf(resource)].some(({ urn }) => this.#formerUrns.has(urn));
  }

  #tellExtension({ extensionRef, extension }: ResourceState): void {
    if (!extensionRef || !extension || this.#toldExtensions.has(extensionRef)) return;
    this.#toldExtensions.add(extensionRef);
    this.#emit({ kind: EntryKind.extension, operationID: this.#newOperationId(), extensionRef, extension });
  }

  /** What was placed is placed again, so that what comes later still follows it. */
  #restate(): void {
    const { resources, pendingOperations } = this.#replayer.snapshot();
    const placedCount = resources.findLastIndex((resource) => this.#mirror.isPlaced(keyOf(resource))) + 1;
    this.#entries = [];
    this.#stateAnew(resources, pendingOperations);
    this.#mirror = new Mirror(resources.map((resource) => [keyOf(resource), resource]));
    for (const resource of resources.slice(0, placedCount)) {
      this.#place(keyOf(resource), resource, keyOf(resource), this.#newOperationId());
    }
    this.#mustRestate = false;
  }

  /** In this order, a service that gets only the first of these entries has still lost no resource. */
  #stateAnew(resources: readonly ResourceState[], pendingOperations: readonly PendingOperation[]): void {
    if (!this.#isFirst) this.#emit({ kind: EntryKind.foldIntoBase, operationID: this.#newOperationId() });
    this.#toldExtensions.clear();
    for (const operation of pendingOperations) {
      this.#tellExtension(operation.resource);
      this.#begin(keyOf(operation.resource), operation);
    }
    const newSnapshot = { resources, pendingOperations: [] };
    this.#emit({ kind: EntryKind.newBase, operationID: this.#newOperationId(), newSnapshot });
  }

  #emit(entry: Entry): void {
    this.#entries.push(entry);
  }

  #newOperationId(): number {
    return ++this.#lastOperationId;
  }
}
