import type { Urn } from "@purlin/protocol/urn";
import type { EntryKey, OperationKey, StateChange } from "./changes.js";
import { ToldExtensions } from "./extensions.js";
import { checkIntegrity } from "./integrity.js";
import type { PendingOperation, ResourceState, Snapshot } from "./model.js";
import { rewriteReferences, type ReferenceKind } from "./references.js";
import { repair } from "./repair.js";

/**
 * The state after `changes`, in linear time: what was registered, in that order, and then the rest of `base`.
 * Any prefix of a journal gives a valid state. Throws when a change names an entry that does not exist.
 */
export function replay(base: Snapshot, changes: Iterable<StateChange>): Snapshot {
  const replayer = new Replayer(base);
  for (const change of changes) replayer.apply(change);
  return replayer.snapshot();
}

/** `replay`, one change at a time. */
export class Replayer {
  readonly #unvisited: Map<EntryKey, ResourceState>;
  readonly #registered = new Map<EntryKey, ResourceState>();
  readonly #operations: Map<OperationKey, PendingOperation>;
  readonly #renames = new Map<Urn, Urn>();
  readonly #parentsOfRemoved = new Map<Urn, Urn | undefined>();
  readonly #extensions = new ToldExtensions();
  readonly #base: Snapshot;
  #changed = false;

  constructor(base: Snapshot) {
    this.#base = base;
    this.#unvisited = new Map(base.resources.entries());
    this.#operations = new Map(base.pendingOperations.entries());
  }

  apply(stored: StateChange): void {
    const change = this.#extensions.restore(stored);
    this.#changed = true;
    if ("ends" in change && change.ends !== undefined) this.#operations.delete(change.ends);
    switch (change.kind) {
      case "begin":
        this.#operations.set(change.operation, { type: change.type, resource: change.resource });
        break;
      case "end":
        break;
      case "keep":
        for (const key of change.keys) this.#registered.set(key, this.#take(key));
        break;
      case "add":
        this.#add(change);
        break;
      case "edit":
        this.#holderOf(change.key).set(change.key, change.resource);
        break;
      case "remove": {
        const { urn, parent } = this.#take(change.key);
        this.#parentsOfRemoved.set(urn, parent);
        break;
      }
    }
  }

  snapshot(): Snapshot {
    if (!this.#changed) return this.#base;
    const listed = [...this.#registered.values(), ...this.#unvisited.values()];
    const follow = this.#followMoves(listed);
    const operations = [...this.#operations.values()];
    const snapshot = {
      resources: listed.map(follow),
      pendingOperations: operations.map(({ type, resource }) => ({ type, resource: follow(resource) })),
    };
    // Leftovers of earlier updates, such as a resource that waits for deletion, can end up behind their dependents.
    const inOrder = checkIntegrity(snapshot).length === 0;
    return inOrder ? snapshot : repair(snapshot).snapshot;
  }

  #add({ key, resource, supersedes, condemns }: Extract<StateChange, { kind: "add" }>): void {
    let previous: ResourceState | undefined;
    if (supersedes !== undefined) previous = this.#take(supersedes);
    if (condemns !== undefined) {
      previous = this.#entry(condemns);
      this.#holderOf(condemns).set(condemns, { ...previous, urn: resource.urn, delete: true });
    }
    if (previous && previous.urn !== resource.urn) this.#renames.set(previous.urn, resource.urn);
    this.#registered.set(key, resource);
  }

  /**
   * References follow a renamed resource, as do its forerunners that wait for deletion.
   * The children of a removed resource go to its nearest ancestor.
   */
  #followMoves(resources: readonly ResourceState[]): (resource: ResourceState) => ResourceState {
    if (this.#renames.size === 0 && this.#parentsOfRemoved.size === 0) return (resource) => resource;
    const renamed = (urn: Urn): Urn => this.#renames.get(urn) ?? urn;
    const present = new Set(resources.map(({ urn }) => renamed(urn)));
    const survivingAncestor = (urn: Urn): Urn | undefined => {
      let ancestor: Urn | undefined = renamed(urn);
      for (let hops = this.#parentsOfRemoved.size; ancestor && !present.has(ancestor); hops--) {
        const parent: Urn | undefined = hops > 0 ? this.#parentsOfRemoved.get(ancestor) : undefined;
        ancestor = parent && renamed(parent);
      }
      return ancestor;
    };
    const follow = (urn: Urn, kind: ReferenceKind): Urn | undefined => {
      if (kind === "parent") return survivingAncestor(urn);
      return present.has(renamed(urn)) ? renamed(urn) : undefined;
    };
    return (resource) => {
      const urn = renamed(resource.urn);
      return rewriteReferences(urn === resource.urn ? resource : { ...resource, urn }, follow);
    };
  }

  #holderOf(key: EntryKey): Map<EntryKey, ResourceState> {
    this.#entry(key);
    return this.#registered.has(key) ? this.#registered : this.#unvisited;
  }

  #entry(key: EntryKey): ResourceState {
    const resource = this.#registered.get(key) ?? this.#unvisited.get(key);
    if (!resource) throw new Error(`A journal record names entry ${key}, which is not in the state.`);
    return resource;
  }

  #take(key: EntryKey): ResourceState {
    const resource = this.#entry(key);
    this.#holderOf(key).delete(key);
    return resource;
  }
}
