import { posix } from "node:path";
import { isUserError, messageOf } from "@purlin/support";
import type { StackPlace } from "../backend/place.js";
import { UserError } from "../error-codes.js";

const DISK_POLL_MS = 200;
const REMOTE_POLL_MS = 2000;

/** Locks that this process could not remove. It is alive, but they are as good as dead. */
export const abandonedLocks = new Set<string>();

/** Where `cancel` asks the owner of a lock to stop. The owner answers by removing the request. */
export function cancelKey({ keys }: StackPlace, lockKey: string): string {
  return `${keys.cancels}/${posix.basename(lockKey)}`;
}

/** Says that a lock was given up, in case a copy of it arrives after its removal. */
export function releaseKey(place: StackPlace, lockKey: string): string {
  return `${cancelKey(place, lockKey)}.released`;
}

export async function removeOwnLock(place: StackPlace, key: string): Promise<void> {
  const { bucket } = place;
  try {
    await bucket.delete(key);
    if (bucket.mayStillArrive(key)) await bucket.put(releaseKey(place, key), Buffer.alloc(0));
  } catch (error) {
    abandonedLocks.add(key);
    throw error;
  }
}

export class HeldLock {
  private readonly stopper = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private loss: UserError | undefined;
  private releasing: Promise<void> | undefined;

  constructor(
    private readonly place: StackPlace,
    private readonly key: string,
  ) {
    this.watch();
  }

  get stopped(): AbortSignal {
    return this.stopper.signal;
  }

  stop(reason: unknown): void {
    const failure = isUserError(reason) ? reason : new UserError(messageOf(reason), { code: "state/unsaved" });
    this.stopper.abort(failure);
  }

  /** Rejects unless the lock is still in the backend. */
  async verify(): Promise<void> {
    if (this.releasing) throw new Error("The stack's lock has been released.");
    if (!this.loss && !(await this.place.bucket.get(this.key))) this.markLost();
    if (this.loss) throw this.loss;
  }

  release(): Promise<void> {
    clearTimeout(this.timer);
    this.releasing ??= removeOwnLock(this.place, this.key).catch((error: unknown) => {
      const remedy = "The next run on this machine clears it. Elsewhere, run `purlin cancel`.";
      this.place.context.notice?.(`The stack is still locked. ${remedy}\n${messageOf(error)}`);
    });
    return this.releasing;
  }

  private markLost(): void {
    this.loss ??= new UserError(`The lock on stack ${this.place.ref.name} was removed while this run held it.`, {
      code: "state/lock-lost",
    });
    this.stop(this.loss);
  }

  private watch(): void {
    if (this.releasing || this.loss) return;
    const poll = (): void => {
      // An outage is for the next write to wait out and report.
      void this.poll()
        .catch(() => undefined)
        .then(() => this.watch());
    };
    this.timer = setTimeout(poll, this.place.bucket.store.disk ? DISK_POLL_MS : REMOTE_POLL_MS).unref();
  }

  private async poll(): Promise<void> {
    const { store } = this.place.bucket;
    const requestKey = cancelKey(this.place, this.key);
    const [lock, request] = await Promise.all([store.get(this.key), store.get(requestKey)]);
    if (this.releasing) return;
    if (!lock) this.markLost();
    if (!request) return;
    this.stop(new UserError(`The run was cancelled by ${request.bytes.toString()}.`, { code: "stack/cancelled" }));
    await store.delete(requestKey);
  }
}
