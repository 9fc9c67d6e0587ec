import { setImmediate as nextTurn } from "node:timers/promises";
import type { StackPlace } from "../backend/place.js";
import { UserError } from "../error-codes.js";
import type { HeldLock } from "../locks/held-lock.js";
import type { SecretsManager } from "../secrets/model.js";
import type { Journal, StateChange } from "../snapshot/index.js";
import { openFileLog } from "../stores/durable-files.js";
import { ABSENT, type AppendLog } from "../stores/model.js";
import { formatBatch, formatHeader } from "./format.js";
import { emptyJournal, localFile, segmentKey, type FoundJournal } from "./storage.js";

interface Queued {
  readonly change: StateChange;
  readonly waiter?: { resolve(): void; reject(error: unknown): void };
}

/**
 * Writes one batch at a time, so records that arrive meanwhile share the next sync or put.
 * Once the backend or the lock is lost, nothing may begin, and the results of work in flight go to local disk.
 */
export class JournalWriter implements Journal {
  readonly stored: FoundJournal = emptyJournal();
  /** All that has happened, whether or not it could be written. */
  private readonly accepted: StateChange[] = [];
  private queue: Queued[] = [];
  private draining: Promise<void> | undefined;
  private hasEnded = false;
  private nextBatch = 0;
  private log: AppendLog | undefined;
  private localLog: AppendLog | undefined;
  private backendFailure: unknown;
  /** Changes that are neither in the backend nor on local disk. */
  readonly unwritten: StateChange[] = [];

  constructor(
    private readonly place: StackPlace,
    private readonly lock: HeldLock,
    private readonly base: string,
    private readonly secrets: SecretsManager,
  ) {}

  record(change: StateChange): Promise<void> {
    if (this.hasEnded) return Promise.reject(new Error("A change was recorded after its update had ended."));
    return new Promise((resolve, reject) => {
      this.queue.push({ change, waiter: { resolve, reject } });
      this.draining ??= this.drain();
    });
  }

  note(change: StateChange): void {
    this.queue.push({ change });
  }

  /** Takes no more records, and gives every change. Notes at the end are included, and not yet written. */
  async end(): Promise<StateChange[]> {
    while (this.draining) await this.draining;
    this.hasEnded = true;
    return [...this.accepted, ...this.queue.map(({ change }) => change)];
  }

  /** For when the checkpoint cannot be written. */
  async flushNotes(): Promise<void> {
    if (this.queue.length > 0) await this.write(this.queue.splice(0));
  }

  close(): void {
    this.log?.close();
    this.localLog?.close();
    this.log = this.localLog = undefined;
  }

  private async drain(): Promise<void> {
    do {
      await nextTurn();
      await this.write(this.queue.splice(0));
    } while (this.queue.some(({ waiter }) => waiter));
    this.draining = undefined;
  }

  private async write(batch: readonly Queued[]): Promise<void> {
    if (this.backendFailure === undefined) {
      try {
        // An empty first batch means that no batch with changes can arrive in a journal that the next run never saw.
        if (this.nextBatch === 0) await this.writeToBackend([]);
        await this.writeToBackend(batch.map(({ change }) => change));
        return this.accept(batch);
      } catch (error) {
        this.backendFailure = error;
        this.lock.stop(error);
      }
    }
    const results = batch.filter(({ change }) => change.kind !== "begin");
    for (const { change, waiter } of batch) {
      if (change.kind === "begin") waiter?.reject(this.backendFailure);
    }
    const changes = results.map(({ change }) => change);
    // A batch after one that is torn or missing could not be replayed.
    const isKept = this.nextBatch > 0 && this.unwritten.length === 0 && (await this.writeLocally(changes));
    if (isKept) return this.accept(results);
    for (const { change, waiter } of results) {
      this.accepted.push(change);
      this.unwritten.push(change);
      waiter?.reject(this.backendFailure);
    }
  }

  private accept(batch: readonly Queued[]): void {
    for (const { change, waiter } of batch) {
      this.accepted.push(change);
      waiter?.resolve();
    }
  }

  private async writeToBackend(changes: readonly StateChange[]): Promise<void> {
    const { bucket } = this.place;
    const isFirst = this.nextBatch === 0;
    const line = await formatBatch(this.nextBatch, changes, this.secrets);
    const bytes = isFirst ? Buffer.concat([formatHeader(this.base), line]) : line;
    if (bucket.store.disk) await this.lock.verify();
    if (!this.log) {
      const key = segmentKey(this.place, this.stored.id, this.nextBatch);
      this.stored.segments.push(key);
      this.log = await bucket.openLog(key);
      if (!this.log && !(await bucket.put(key, bytes, ABSENT))) {
        throw new UserError(`Another process has written ${bucket.address(key)}.`, { code: "state/conflict" });
      }
    }
    await this.log?.append(bytes);
    // If the lock is held after the write, whoever takes it next will read this batch.
    await this.lock.verify();
    this.nextBatch++;
  }

  private async writeLocally(changes: readonly StateChange[]): Promise<boolean> {
    // The first is written even if empty: it overrides a batch in the backend whose operations never began.
    if (changes.length === 0 && this.localLog) return true;
    try {
      const line = await formatBatch(this.nextBatch, changes, this.secrets);
      const header = this.localLog ? [] : [formatHeader(this.base)];
      this.localLog ??= await openFileLog(localFile(this.place, this.stored.id), 0o600);
      this.stored.isLocal = true;
      await this.localLog.append(Buffer.concat([...header, line]));
      this.nextBatch++;
      return true;
    } catch {
      // The end of the update tries the backend again, and names what is still unsaved.
      return false;
    }
  }
}
