import type { ConfigMap } from "@purlin/protocol/stored-config";
import type { Keyring, SecretsManager, SecretsProvider } from "../secrets/model.js";
import type { Journal, ResourceState, Snapshot } from "../snapshot/index.js";

export interface StackRef {
  /** On a disk, a bucket or a database, it is always `organization`. */
  readonly organization: string;
  /** Unknown for a stack in the legacy layout that is named outside a project. */
  readonly project: string | undefined;
  readonly name: string;
  /** `ORGANIZATION/PROJECT/NAME`, or the bare name in the legacy layout. */
  readonly fullName: string;
}

/** What `stack export` prints and `stack import` reads. */
export interface ExportedDeployment {
  readonly version: number;
  readonly features?: readonly string[];
  readonly deployment: Readonly<Record<string, unknown>>;
}

/** Marks a copy of a stack that is not the live one. Neither Purlin nor Pulumi works on such a copy. */
export interface Migration {
  /** `left` is the copy that the stack has moved away from, and `arriving` one that is not complete yet. */
  readonly role: "left" | "arriving";
  /** The same on both copies. */
  readonly id: string;
  /** The backend of the other copy, without any password. */
  readonly backend: string;
  /** The other copy's full name. */
  readonly stack: string;
}

/** A stack's checkpoint and journal at one moment. */
export interface StackState {
  readonly secretsProvider: SecretsProvider | undefined;
  /** Unset until the stack has been updated. */
  readonly updatedAt: Date | undefined;
  readonly resourceCount: number;
  /**
   * Needs no key. Each secret reads as `[secret]` but keeps its ciphertext, so the result can be edited and
   * saved to the same stack.
   */
  sealed(): Snapshot;
  /** Unlocks the key only if there is a secret. */
  snapshot(keyring: Keyring): Promise<Snapshot>;
  /** The stack's outputs. Without a keyring, secrets are sealed. Unlocks the key only if an output is secret. */
  outputs(keyring?: Keyring): Promise<Snapshot["resources"][number]["outputs"]>;
  /** With a keyring, secrets are written as plain text. */
  export(keyring?: Keyring): Promise<ExportedDeployment>;
  /** Keeps only the pending operations that were interrupted, and not those that a live run has in flight. */
  withoutRunningOperations(): StackState;
}

/** What is known of an update when it starts, which is when a service wants to hear it. */
export interface UpdateIntent {
  /** Pulumi's are `update`, `refresh`, `destroy`, `resource-import`, `import` (of state) and `rename`. */
  readonly kind: string;
  /** Seconds since 1970. */
  readonly startTime: number;
  readonly message?: string;
  /** Who ran it and from which commit, under Pulumi's keys. `describeRun` gives them. */
  readonly environment?: Readonly<Record<string, string>>;
  /** Still encrypted: `ResolvedConfig.stored`. */
  readonly config?: ConfigMap;
  /** The project's, which a service asks for. */
  readonly runtime?: string;
}

export interface UpdateOutcome {
  readonly result: "succeeded" | "failed" | "in-progress";
  /** Counts by operation, such as `create`. */
  readonly resourceChanges?: Readonly<Record<string, number>>;
}

export interface UpdateRecord extends UpdateIntent, UpdateOutcome {}

export interface HistoryEntry extends UpdateRecord {
  /** Counted from 1, oldest first. */
  readonly version: number;
  readonly endTime: number;
}

export interface HistoryQuery {
  /** Everything by default. */
  readonly pageSize?: number;
  /** Counted from 1. */
  readonly page?: number;
  /** Rejects at a damaged entry, which is otherwise left out with a notice. */
  readonly mustBeWhole?: boolean;
}

/** A policy pack that a service makes a stack run. */
export interface RequiredPolicy {
  readonly name: string;
  /** Changes whenever the archive does. */
  readonly identity: string;
  readonly config?: Readonly<Record<string, unknown>>;
  /** A `.tgz` with the pack under `package/`. */
  download(): Promise<Buffer>;
}

/** What a service adds to an update or a preview. */
export interface ServiceRun {
  /** Its page in the console. */
  readonly link: string | undefined;
  readonly requiredPolicies: readonly RequiredPolicy[];
  /** Takes an engine event in Pulumi's JSON, with its secrets masked. */
  sendEvent(event: object): void;
}

export interface ServicePreview extends ServiceRun {
  /** Never rejects. */
  finish(outcome: UpdateOutcome): Promise<void>;
}

export interface Update {
  /** The state that the journal extends. */
  readonly base: Snapshot;
  readonly journal: Journal;
  readonly service?: ServiceRun;
  /**
   * Folds the journal into a checkpoint, and adds the update to the history. Call it after a failed run too.
   * Rejects if the backend or the lock was lost, with an error that says where the records are.
   */
  finish(outcome: UpdateOutcome, showId?: ShowId): Promise<Snapshot>;
}

/** A resource's ID as a message may hold it. */
export type ShowId = (resource: ResourceState) => string | undefined;

export interface SaveOptions {
  /** The key to encrypt with. Leave it out for a snapshot from `sealed()`. */
  readonly secrets?: SecretsManager;
  readonly record?: UpdateRecord;
  /** Saves a snapshot that fails the integrity check. */
  readonly force?: boolean;
  /** Sets the mark, or with `null` clears it. It stays as it is by default. */
  readonly migration?: Migration | null;
}

/** An update that ran on another backend. */
export interface PastUpdate {
  readonly entry: HistoryEntry;
  /** The state that it left, if that is still there. */
  readonly state: StackState | undefined;
  readonly keyring: Keyring;
  /** The key to move that state to. It keeps its own by default. */
  readonly secrets?: SecretsManager;
}

/** What one of two stacks is to hold. */
export interface NextState extends Pick<SaveOptions, "secrets"> {
  readonly snapshot: Snapshot;
}

export interface RenameOptions extends SaveOptions {
  /** Runs once the new stack is the real one, while a second try could still find the old. */
  readonly onCommit?: () => Promise<void>;
}

/** The right to change one stack. Every write first checks that the lock is still held. */
export interface LockedStack {
  /** The latest state. It follows the writes below. */
  readonly state: StackState;
  /** Aborts on a `cancel` from elsewhere, a lost lock or a long outage. The reason is a `UserError`. */
  readonly stopped: AbortSignal;
  /**
   * Does not wait for the key unless the state has a secret or is under another key.
   * A backend that locks only for an update may reject with `stack/locked` or `stack/overtaken` here.
   */
  beginUpdate(keyring: Keyring, secrets: SecretsManager, intent: UpdateIntent | Promise<UpdateIntent>): Promise<Update>;
  /** Replaces the state, and resolves with the address of a backup of the old one. */
  save(snapshot: Snapshot, options?: SaveOptions): Promise<string>;
  /** Like `save`, for the state that `parseDeployment` or `stateAt` gave. Plain-text secrets get encrypted. */
  replace(state: StackState, keyring: Keyring, options?: SaveOptions): Promise<string>;
  /** Replaces the states of this stack and another. Whatever happens, both change or neither does. */
  saveTogether(own: NextState, other: LockedStack, theirs: NextState): Promise<void>;
  /**
   * Moves state, history, backups and tags. Whatever happens, only one of the two names exists.
   * `snapshot` is the sealed or decrypted state with its URNs already changed.
   */
  rename(to: StackRef, snapshot: Snapshot, options?: RenameOptions): Promise<void>;
  /** Leaves the state alone. Resolves with false if the backend takes no history from elsewhere. */
  addToHistory(update: PastUpdate): Promise<boolean>;
  /** Removes the stack whatever it holds. Backups stay unless `removeBackups` is set. */
  remove(options?: { readonly removeBackups?: boolean }): Promise<void>;
  /** Never rejects, and may be called twice. */
  release(): Promise<void>;
}

export interface LockOptions {
  /** How long to wait for a live owner. */
  readonly timeoutMs?: number;
  /** Shown to others who find the stack locked, such as `up`. */
  readonly operation?: string;
  /** Ends the wait. */
  readonly signal?: AbortSignal;
  /** Locks a stack whose state cannot be read, in order to replace or remove it. `state` is then empty. */
  readonly allowDamaged?: boolean;
}

export interface CancelOutcome {
  readonly owner: string;
  readonly action: "asked-to-stop" | "lock-removed";
}

export interface RekeyOutcome {
  readonly moved: number;
  /** The addresses of copies that are damaged, or whose key could not be had. */
  readonly left: readonly string[];
}

/** Reading takes no lock and never waits for one. A stack that does not exist gives `stack/not-found`. */
export interface StoredStack {
  readonly ref: StackRef;
  /** The key that a service keeps for the stack. */
  readonly ownKey?: SecretsProvider;
  /** Its page in a service's console. */
  readonly link?: string;
  exists(): Promise<boolean>;
  requireExisting(): Promise<void>;
  /** Rejects with `stack/exists` if it does, also when two callers race. */
  create(secretsProvider?: SecretsProvider, migration?: Migration): Promise<void>;
  read(): Promise<StackState>;
  lock(options?: LockOptions): Promise<LockedStack>;
  isLocked(): Promise<boolean>;
  /** Asks a running update to stop, and removes locks whose owners do not answer. */
  cancel(options?: { readonly force?: boolean }): Promise<CancelOutcome[]>;
  /** If the stack has been renamed to `to` but is not cleared away yet, runs `onCommit`, does that, and gives true. */
  finishRename(to: StackRef, onCommit: () => Promise<void>): Promise<boolean>;
  /** Newest first. */
  history(options?: HistoryQuery): Promise<HistoryEntry[]>;
  /** The state that an update of the history left. */
  stateAt(version: number): Promise<StackState>;
  /**
   * The later of the state's key and another, or the key that has replaced both, as the history and the backups show.
   * Nothing, if the stack has never had `other`.
   */
  latestKey(other: SecretsProvider, current: SecretsProvider): Promise<SecretsProvider | undefined>;
  /** Encrypts the history, the backups and the journals that were never applied with this key. Call it under the stack's lock. */
  rekeyCopies(keyring: Keyring, secrets: SecretsManager): Promise<RekeyOutcome>;
  tags(): Promise<Record<string, string>>;
  /** Needs no lock: `change` is called again if the tags change meanwhile. */
  changeTags(change: (tags: Record<string, string>) => Record<string, string>): Promise<void>;
  /** Only a service hears of previews. */
  beginPreview?(intent: UpdateIntent): Promise<ServicePreview>;
  /** What a service's list of stacks has said of it, which saves reading its state. */
  readonly listed?: Pick<StackState, "updatedAt" | "resourceCount">;
}

/** Who a service takes the caller for. */
export interface Account {
  readonly user: string;
  readonly organizations: readonly string[];
}

export interface StackFilter {
  /** Every one that the user can see, by default. */
  readonly organization?: string;
  readonly project?: string;
}

/** `test-support/backend-contract.ts` tests what this and the interfaces that it leads to promise. */
export interface Backend {
  /** As it was given. It may hold a password, so show `displayUrl`. */
  readonly url: string;
  readonly displayUrl: string;
  /** That of a stack whose name does not say. */
  readonly defaultOrganization: string;
  /** Takes `STACK`, `ORGANIZATION/STACK` or `ORGANIZATION/PROJECT/STACK`. */
  parseStackName(text: string, currentProject?: string): StackRef;
  /** Sorted by full name. */
  listStacks(filter?: StackFilter): Promise<StackRef[]>;
  stack(ref: StackRef): StoredStack;
  /**
   * The other stacks whose state now has a reference to this one, whichever tool wrote it. Sorted by full name.
   * It does not read every state each time.
   */
  readersOf(ref: StackRef): Promise<StackRef[]>;
  /** Only a service knows its users. */
  account?(): Promise<Account>;
  /** Ends open connections. */
  close(): Promise<void>;
}
