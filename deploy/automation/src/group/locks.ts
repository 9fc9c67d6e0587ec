import { isUserError } from "@purlin/support";
import type { Member } from "./group.js";
import type { SharedOptions, StackRun } from "./model.js";
import { failedRun } from "./pass.js";

/**
 * Holds every lock that can be had while `work` runs, so that what is approved was planned from the states that it
 * changes. `work` gets the stacks that could not be locked.
 */
export async function withLocks<Result>(
  members: readonly Member[],
  { kind, lockTimeoutMs: timeoutMs, signal }: SharedOptions,
  work: (unlocked: ReadonlyMap<Member, StackRun>) => Promise<Result>,
): Promise<Result> {
  const unlocked = new Map<Member, StackRun>();
  const held: Promise<unknown>[] = [];
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const lock = { operation: `${kind === "update" ? "up" : kind} --all`, timeoutMs, signal };

  const take = async (member: Member): Promise<void> => {
    try {
      await new Promise<void>((resolve, reject) => {
        const hold = (): Promise<void> => {
          resolve();
          return released;
        };
        held.push(member.session.withLock(lock, hold).catch(reject));
      });
    } catch (error) {
      if (!isUserError(error)) throw error;
      unlocked.set(member, failedRun(member, error));
    }
  };
  try {
    // Two runs that wait for each other's locks must take them in one order.
    if (timeoutMs)
      for (const member of members.toSorted((left, right) => (left.name < right.name ? -1 : 1))) await take(member);
    else await Promise.all(members.map(take));
    return await work(unlocked);
  } finally {
    release();
    await Promise.all(held);
  }
}
