import type { StateContext } from "@purlin/support";

/** Changes whenever an object is written with other bytes. */
export type Revision = string;

/** The condition that no object has the key. */
export const ABSENT: unique symbol = Symbol("absent");
export type Condition = Revision | typeof ABSENT;

export interface StoredObject {
  readonly bytes: Buffer;
  readonly revision: Revision;
}

export interface ListedObject {
  readonly key: string;
  /** Milliseconds since 1970. */
  readonly modified: number;
  /** Changes whenever the object does, whoever writes it. Absent if the listing has no such thing. */
  readonly stamp?: string;
}

export interface AppendLog {
  /** Resolves when the bytes are durable. After a failure, part of them may have been written. */
  append(bytes: Buffer): Promise<void>;
  close(): void;
}

/**
 * All that a backend has to offer. Keys are paths with forward slashes.
 * A write that has resolved is durable, and every later read and listing sees it.
 */
export interface ObjectStore {
  /** Where an object is, for messages. It holds no password. */
  address(key: string): string;
  get(key: string): Promise<StoredObject | undefined>;
  /** Atomic. Resolves with nothing, and writes nothing, if the condition does not hold. */
  put(key: string, bytes: Buffer, condition?: Condition): Promise<Revision | undefined>;
  /** Every object whose key starts with the prefix, at any depth, in any order. `pageSize` limits each request. */
  list(prefix: string, pageSize?: number): Promise<ListedObject[]>;
  /** Succeeds if there is no such object. With a revision, an object that has another one stays. */
  delete(key: string, revision?: Revision): Promise<void>;
  close(): Promise<void>;
  /** What only a file system can do. */
  readonly disk?: {
    /** Makes a new object that can grow. */
    openLog(key: string): Promise<AppendLog>;
    /** One object's entry in a listing, without reading the folder that it is in. */
    find(key: string): Promise<ListedObject | undefined>;
    /** Gives an object a second name without copying it. Resolves with false if the file system cannot. */
    link(from: string, to: string): Promise<boolean>;
  };
}

export type OpenStore = (url: string, context: StateContext) => Promise<ObjectStore> | ObjectStore;
