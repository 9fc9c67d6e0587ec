// Pulumi's journal. A field that ends in `Old` is an index into the base, and one in `New` names the operation
// that added a resource. A replay never fails, since a stack whose journal cannot be read could never be freed.
import { isObject, type JsonObject } from "@purlin/support";
import type { Deployment, Operation, Resource, State } from "./model.js";
import { dropDanglingReferences, resolveAliases } from "./references.js";

export const ENTRY_KINDS = {
  begin: 0,
  success: 1,
  failure: 2,
  refreshed: 3,
  outputs: 4,
  newBase: 5,
  secretsProvider: 6,
  rebuiltBase: 7,
  extension: 8,
  snippets: 9,
} as const;

type Target = number | null | undefined;

export interface JournalEntry {
  readonly kind: number;
  readonly sequenceID: number;
  readonly operationID?: number;
  readonly removeOld?: Target;
  readonly removeNew?: Target;
  readonly deleteOld?: Target;
  readonly deleteNew?: Target;
  readonly pendingReplacementOld?: Target;
  readonly pendingReplacementNew?: Target;
  readonly state?: Resource | null;
  readonly operation?: Operation | null;
  readonly isRefresh?: boolean;
  readonly secretsProvider?: Deployment["secrets_providers"];
  readonly newSnapshot?: Deployment | null;
  readonly snippets?: Deployment["snippets"];
  readonly extensionRef?: string;
  readonly extension?: JsonObject;
  readonly requiresByteString?: boolean;
}

/** The features that a state needs if a resource has the field. */
const FEATURES_BY_FIELD = {
  refreshBeforeUpdate: "refreshBeforeUpdate",
  viewOf: "views",
  resourceHooks: "hooks",
  taint: "taint",
  replaceWith: "replaceWith",
  extensionRef: "extensionParameterization",
  snippetID: "snippets-prototype",
};

function isSet(value: unknown): boolean {
  return Array.isArray(value) || isObject(value) ? Object.keys(value).length > 0 : Boolean(value);
}

function featuresOf(deployment: Deployment): string[] {
  const pending = (deployment.pending_operations ?? []).map(({ resource }) => resource);
  const resources = [...(deployment.resources ?? []), ...pending];
  const used = Object.entries(FEATURES_BY_FIELD).filter(([field]) => resources.some((it) => isSet(it[field])));
  const features = used.map(([, feature]) => feature);
  return isSet(deployment.snippets) ? [...features, FEATURES_BY_FIELD.snippetID] : features;
}

/** The changes since the base was last rebuilt. */
class Changes {
  readonly added = new Map<Target, Resource>();
  readonly running = new Map<Target, Operation | null | undefined>();
  readonly removed = new Set<Target>();
  readonly replaced = new Map<Target, Resource>();
  readonly condemned = new Set<Target>();
  readonly awaitingReplacement = new Set<Target>();

  succeed(entry: JournalEntry): void {
    if (entry.state) this.added.set(entry.operationID ?? 0, entry.state);
    this.remove(entry);
    this.condemned.add(entry.deleteOld);
    this.awaitingReplacement.add(entry.pendingReplacementOld);
    this.editAdded(entry.deleteNew, (resource) => ({ ...resource, delete: true }));
    this.editAdded(entry.pendingReplacementNew, (resource) => ({ ...resource, pendingReplacement: true }));
  }

  remove({ removeOld, removeNew }: JournalEntry): void {
    this.removed.add(removeOld);
    this.added.delete(removeNew);
  }

  replace({ removeOld, removeNew }: JournalEntry, state: Resource): void {
    this.replaced.set(removeOld, state);
    this.editAdded(removeNew, () => state);
  }

  /** What was registered, in that order, and then the rest of the base. */
  resourcesOver(base: readonly Resource[]): Resource[] {
    const rest = base.flatMap((resource, index) => {
      if (this.removed.has(index)) return [];
      const marks = {
        ...(this.condemned.has(index) && { delete: true }),
        ...(this.awaitingReplacement.has(index) && { pendingReplacement: true }),
      };
      return this.replaced.get(index) ?? { ...resource, ...marks };
    });
    return [...this.added.values(), ...rest];
  }

  private editAdded(operation: Target, edit: (resource: Resource) => Resource): void {
    const resource = this.added.get(operation);
    if (resource) this.added.set(operation, edit(resource));
  }
}

class Replayer {
  private changes = new Changes();
  private hasRefreshed = false;

  constructor(private base: Deployment) {}

  apply(entry: JournalEntry): void {
    const { changes, base } = this;
    switch (entry.kind) {
      case ENTRY_KINDS.begin:
        changes.running.set(entry.operationID, entry.operation);
        break;
      case ENTRY_KINDS.success:
        changes.running.delete(entry.operationID);
        changes.succeed(entry);
        this.hasRefreshed ||= entry.isRefresh === true;
        break;
      case ENTRY_KINDS.failure:
        changes.running.delete(entry.operationID);
        break;
      case ENTRY_KINDS.refreshed:
        changes.running.delete(entry.operationID);
        if (entry.state) changes.replace(entry, entry.state);
        else changes.remove(entry);
        this.hasRefreshed = true;
        break;
      case ENTRY_KINDS.outputs:
        if (entry.state) changes.replace(entry, entry.state);
        break;
      case ENTRY_KINDS.newBase:
        this.base = entry.newSnapshot ?? base;
        break;
      case ENTRY_KINDS.secretsProvider:
        this.base = { ...base, secrets_providers: entry.secretsProvider ?? base.secrets_providers };
        break;
      case ENTRY_KINDS.rebuiltBase:
        this.base = this.deployment();
        this.changes = new Changes();
        break;
      case ENTRY_KINDS.extension:
        if (!entry.extensionRef) break;
        this.base = { ...base, extensions: { [entry.extensionRef]: entry.extension, ...base.extensions } };
        break;
      case ENTRY_KINDS.snippets:
        this.base = { ...base, snippets: entry.snippets };
        break;
    }
  }

  deployment(): Deployment {
    const before = this.base.resources ?? [];
    const listed = resolveAliases(this.changes.resourcesOver(before));
    const running = [...this.changes.running.values()].flatMap((operation) => operation ?? []);
    // A create that was interrupted earlier may have made an object, so only a person may clear it.
    const interrupted = (this.base.pending_operations ?? []).filter(({ type }) => type === "creating");
    const pending = [...running, ...interrupted];
    return {
      ...this.base,
      resources: this.hasRefreshed ? dropDanglingReferences(listed, before) : listed,
      pending_operations: pending.length > 0 ? pending : undefined,
    };
  }
}

/** Entries come in the order of their `sequenceID`. */
export function replay(base: State, entries: readonly JournalEntry[], time: Date): State {
  if (entries.length === 0) return base;
  const replayer = new Replayer(base.deployment);
  for (const entry of entries) replayer.apply(entry);
  const replayed = replayer.deployment();
  const manifest = { magic: "", version: "", ...replayed.manifest, time: time.toISOString() };
  // The others cannot be seen in the state, as when they are inside a secret, so they stay.
  const unseen = (base.features ?? []).filter((feature) => !Object.values(FEATURES_BY_FIELD).includes(feature));
  if (entries.some((entry) => entry.requiresByteString)) unseen.push("byteString");
  const features = [...new Set([...unseen, ...featuresOf(replayed)])].sort();
  return {
    ...(features.length > 0 ? { version: 4, features } : { version: 3 }),
    deployment: { ...replayed, manifest },
  };
}
