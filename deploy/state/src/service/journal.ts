import { setImmediate as nextTurn } from "node:timers/promises";
import { replay, type Journal, type Snapshot, type StateChange } from "../snapshot/index.js";
import type { Stopper } from "./hold.js";
import type { Saver } from "./savers.js";

interface Waiting {
  readonly change: StateChange;
  readonly settle?: { resolve(): void; reject(error: unknown): void };
}

/**
 * Sends one batch at a time, so records that arrive meanwhile share the next request.
 * Once the service or the lease is lost, nothing may begin, and the results of work in flight go to local disk.
 */
export class ServiceJournal implements Journal {
  /** Why the service has not got everything. */
  failure: unknown;
  /** Results that are neither in the service nor on local disk. */
  unwritten: StateChange[] = [];
  private readonly happened: StateChange[] = [];
  private waiting: Waiting[] = [];
  private sending: Promise<void> | undefined;
  private hasEnded = false;

  constructor(
    private readonly base: Snapshot,
    private readonly saver: Saver,
    private readonly stopper: Stopper,
    private readonly keepLocally: (snapshot: Snapshot) => Promise<void>,
  ) {}

  record(change: StateChange): Promise<void> {
    if (this.hasEnded) return Promise.reject(new Error("A change was recorded after its update had ended."));
    const recorded = new Promise<void>((resolve, reject) => this.waiting.push({ change, settle: { resolve, reject } }));
    this.sending ??= this.sendAll();
    return recorded;
  }

  note(change: StateChange): void {
    this.waiting.push({ change });
  }

  /** Takes no more records. Gives the final state, and the notes in it that have not been sent. */
  async end(): Promise<{ snapshot: Snapshot; notes: StateChange[] }> {
    while (this.sending) await this.sending;
    this.hasEnded = true;
    const notes = this.waiting.map(({ change }) => change);
    return { snapshot: replay(this.base, [...this.happened, ...notes]), notes };
  }

  private async sendAll(): Promise<void> {
    while (this.waiting.some(({ settle }) => settle)) {
      await nextTurn();
      const batch = this.waiting.splice(0);
      if (!(await this.trySending(batch))) await this.setAside(batch);
    }
    this.sending = undefined;
  }

  private async trySending(batch: readonly Waiting[]): Promise<boolean> {
    if (this.failure !== undefined) return false;
    try {
      await this.saver.save(batch.map(({ change }) => change));
    } catch (error) {
      this.failure = error;
      this.stopper.stop(error);
      return false;
    }
    for (const { change, settle } of batch) {
      this.happened.push(change);
      settle?.resolve();
    }
    return true;
  }

  private async setAside(batch: readonly Waiting[]): Promise<void> {
    for (const { change } of batch.filter((each) => each.change.kind !== "begin")) {
      this.happened.push(change);
      this.unwritten.push(change);
    }
    const isKept = await this.keepLocally(replay(this.base, this.happened)).then(
      () => true,
      () => false,
    );
    if (isKept) this.unwritten = [];
    for (const { change, settle } of batch) {
      if (isKept && change.kind !== "begin") settle?.resolve();
      else settle?.reject(this.failure);
    }
  }
}
