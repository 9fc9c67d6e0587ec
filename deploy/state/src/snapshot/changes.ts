import type { OperationType, ResourceState } from "./model.js";

/** Names one resource entry within a journal. The base snapshot's entries have their index; added ones count on. */
export type EntryKey = number;

/** Names one pending operation within a journal. The base snapshot's have their index; begun ones count on. */
export type OperationKey = number;

/**
 * One journal record. It is plain JSON but for the field `resource`, so a store needs to know no more than that.
 * `ends` closes a pending operation in the same record as its result.
 */
export type StateChange =
  /** A provider is about to be called. */
  | {
      readonly kind: "begin";
      readonly operation: OperationKey;
      readonly type: OperationType;
      readonly resource: ResourceState;
    }
  /** The operation is over and changed nothing. */
  | { readonly kind: "end"; readonly ends: OperationKey }
  /** These base entries were registered as they are, and take the next places in the order. */
  | { readonly kind: "keep"; readonly keys: readonly EntryKey[] }
  /** A new entry takes the next place. The one it `supersedes` goes; the one it `condemns` is marked `delete`. */
  | {
      readonly kind: "add";
      readonly key: EntryKey;
      readonly resource: ResourceState;
      readonly supersedes?: EntryKey;
      readonly condemns?: EntryKey;
      readonly ends?: OperationKey;
    }
  /** An entry changes where it stands. */
  | { readonly kind: "edit"; readonly key: EntryKey; readonly resource: ResourceState; readonly ends?: OperationKey }
  | { readonly kind: "remove"; readonly key: EntryKey; readonly ends?: OperationKey };

/** Changes are stored in the order of the calls, whichever method is called. */
export interface Journal {
  /** Resolves when this change and all before it are durable. Rejects when they cannot be saved. */
  record(change: StateChange): Promise<void>;
  /** For a change that a crash may lose. It is durable after the next `record`, or when the update ends. */
  note(change: StateChange): void;
}
