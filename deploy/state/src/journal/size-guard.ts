// Stops an update while its state and its journal can still be saved and read.
import { GROWTH_LIMIT_BYTES, MEGABYTE } from "../checkpoint/limits.js";
import { encodeResource } from "../checkpoint/resources.js";
import { secretText, withCiphertext, type WriteSecret } from "../checkpoint/values.js";
import { UserError } from "../error-codes.js";
import { jsonChunks } from "../large-json/index.js";
import type { EntryKey, Journal, OperationKey, ResourceState, Snapshot, StateChange } from "../snapshot/index.js";

/** The version, the nonce and the tag. */
const CIPHERTEXT_OVERHEAD = 44;

/** As long as the real ciphertext, with no need for the key. */
const asIfEncrypted: WriteSecret = (secret) => {
  const base64Length = Math.ceil((Buffer.byteLength(secretText(secret)) * 4) / 3);
  return withCiphertext("x".repeat(base64Length + CIPHERTEXT_OVERHEAD));
};

function storedSize(resource: ResourceState | undefined): number {
  if (!resource) return 0;
  let size = 0;
  for (const chunk of jsonChunks([encodeResource(resource, asIfEncrypted)])) size += chunk.length;
  return size;
}

function stateTooLarge(): UserError {
  return new UserError(`The update stopped, because the state would grow past ${GROWTH_LIMIT_BYTES / MEGABYTE} MB.`, {
    code: "state/too-large",
    fix: "Move resources to another stack with `purlin state move`, or keep large values in a file or a bucket.",
  });
}

function journalTooLarge(): UserError {
  return new UserError(`The update stopped, because it has recorded ${GROWTH_LIMIT_BYTES / MEGABYTE} MB of changes.`, {
    code: "state/too-large",
    fix: "Run the command again to go on.",
  });
}

/** Refuses to begin what does not fit. A result is always passed on, since its object exists. */
export class SizeGuard implements Journal {
  private readonly entries: Map<EntryKey, ResourceState>;
  /** What the creates in flight will take at least. */
  private readonly reserved = new Map<OperationKey, number>();
  /** A state that is over the limit already may still change and shrink. */
  private readonly stateLimit: number;
  private journalBytes = 0;

  constructor(
    private readonly journal: Journal,
    base: Snapshot,
    private stateBytes: number,
    private readonly stop: (reason: unknown) => void,
  ) {
    this.entries = new Map(base.resources.entries());
    this.stateLimit = Math.max(GROWTH_LIMIT_BYTES, stateBytes);
  }

  async record(change: StateChange): Promise<void> {
    if (change.kind === "begin") this.reserve(change);
    else this.countResult(change);
    return this.journal.record(change);
  }

  note(change: StateChange): void {
    this.countResult(change);
    this.journal.note(change);
  }

  private reserve({ operation, type, resource }: Extract<StateChange, { kind: "begin" }>): void {
    const size = storedSize(resource);
    const growth = type === "creating" ? size : 0;
    if (growth > 0 && this.stateBytes + growth > this.stateLimit) throw stateTooLarge();
    if (this.journalBytes + size > GROWTH_LIMIT_BYTES) throw journalTooLarge();
    this.reserved.set(operation, growth);
    this.stateBytes += growth;
    this.journalBytes += size;
  }

  private countResult(change: StateChange): void {
    try {
      const size = "resource" in change ? storedSize(change.resource) : 0;
      const growth = size - this.bytesFreedBy(change);
      if (change.kind === "add" || change.kind === "edit") this.entries.set(change.key, change.resource);
      this.stateBytes += growth;
      this.journalBytes += size;
      if (growth > 0 && this.stateBytes > this.stateLimit) this.stop(stateTooLarge());
      if (this.journalBytes > GROWTH_LIMIT_BYTES) this.stop(journalTooLarge());
    } catch (error) {
      // What cannot be measured cannot be saved either.
      this.stop(error);
    }
  }

  private bytesFreedBy(change: StateChange): number {
    const ended = "ends" in change ? change.ends : undefined;
    const reserved = ended === undefined ? 0 : (this.reserved.get(ended) ?? 0);
    const replaced = replacedEntry(change);
    return reserved + (replaced === undefined ? 0 : storedSize(this.entries.get(replaced)));
  }
}

function replacedEntry(change: StateChange): EntryKey | undefined {
  if (change.kind === "add") return change.supersedes;
  return change.kind === "edit" || change.kind === "remove" ? change.key : undefined;
}
