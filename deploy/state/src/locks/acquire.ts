import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "@purlin/support";
import type { LockOptions } from "../backend/model.js";
import type { StackPlace } from "../backend/place.js";
import { UserError } from "../error-codes.js";
import { mapConcurrently } from "../stores/bucket.js";
import { abandonedLocks, HeldLock, releaseKey, removeOwnLock } from "./held-lock.js";
import { describeOwner, livenessOf, parseOwner, thisProcess, type Liveness, type LockOwner } from "./owner.js";

const DISK_WAIT_MS = 100;
const REMOTE_WAIT_MS = 1000;

export interface FoundLock {
  readonly key: string;
  readonly owner: LockOwner | undefined;
  readonly liveness: Liveness;
}

/** A lock that cannot be read has an unknown owner. It is respected, and `cancel` removes it. */
async function inspectLock(place: StackPlace, key: string): Promise<FoundLock | undefined> {
  const { bucket } = place;
  const object = await bucket.get(key).catch((error: unknown) => {
    if (errorCode(error) !== "file/io") throw error;
    return { bytes: Buffer.alloc(0) };
  });
  if (!object) return undefined;
  const owner = parseOwner(object.bytes);
  const isGivenUp = abandonedLocks.has(key) || (await bucket.get(releaseKey(place, key))) !== undefined;
  return { key, owner, liveness: isGivenUp ? "dead" : livenessOf(owner, bucket.store.disk !== undefined) };
}

export async function findLocks(place: StackPlace, except?: string): Promise<FoundLock[]> {
  const keys = (await place.bucket.keysIn(place.keys.locks)).filter((key) => key !== except);
  const locks = await mapConcurrently(keys, (key) => inspectLock(place, key));
  return locks.filter((lock) => lock !== undefined);
}

export async function findLiveLocks(place: StackPlace): Promise<FoundLock[]> {
  return (await findLocks(place)).filter(({ liveness }) => liveness !== "dead");
}

async function clearDeadLocks(place: StackPlace): Promise<FoundLock[]> {
  const locks = await findLocks(place);
  for (const { key, owner } of locks.filter(({ liveness }) => liveness === "dead")) {
    await place.bucket.delete(key);
    abandonedLocks.delete(key);
    place.context.notice?.(`Cleared a stale lock of ${describeOwner(owner)}, which is no longer running.`);
  }
  return locks.filter(({ liveness }) => liveness !== "dead");
}

function lockedError({ bucket, ref }: StackPlace, locks: readonly FoundLock[]): UserError {
  const owners = locks.map(({ key, owner }) => `${describeOwner(owner)}\n  ${bucket.address(key)}`);
  // The published Automation API recognises this error by the words "the stack is currently locked by".
  return new UserError(`Cannot change ${ref.name}: the stack is currently locked by ${owners.join("\nand by ")}`, {
    code: "stack/locked",
    fix: "Wait for it with --lock-timeout, or stop it with `purlin cancel`.",
  });
}

/** Pulumi's protocol: write a lock of one's own, and keep it if it is the only one. */
async function tryToLock(place: StackPlace, operation: string | undefined): Promise<HeldLock | undefined> {
  const key = `${place.keys.locks}/${randomUUID()}.json`;
  let isAlone = false;
  try {
    await place.bucket.put(key, Buffer.from(JSON.stringify(thisProcess(place.context.env, operation))));
    isAlone = (await findLocks(place, key)).length === 0;
  } finally {
    if (!isAlone) await removeOwnLock(place, key).catch(() => undefined);
  }
  return isAlone ? new HeldLock(place, key) : undefined;
}

export async function acquireLock(place: StackPlace, options: LockOptions): Promise<HeldLock> {
  const { timeoutMs = 0, operation, signal } = options;
  const deadline = Date.now() + timeoutMs;
  const pause = place.bucket.store.disk ? DISK_WAIT_MS : REMOTE_WAIT_MS;
  let isTold = false;
  for (;;) {
    const holders = await clearDeadLocks(place);
    if (holders.length === 0) {
      // Rivals that meet both withdraw and try again. One gives up only on seeing another that will not, so one wins.
      const lock = await tryToLock(place, operation);
      if (lock) return lock;
    } else if (Date.now() >= deadline || signal?.aborted) {
      throw lockedError(place, holders);
    } else if (!isTold) {
      isTold = true;
      place.context.notice?.(`Waiting for the lock of ${describeOwner(holders[0]!.owner)}.`);
    }
    await sleep(pause * Math.random());
  }
}
