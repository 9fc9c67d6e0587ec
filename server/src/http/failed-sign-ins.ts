import { LRUCache } from "lru-cache";
import { Refusal } from "../refusal.js";
import { MINUTE } from "../time.js";

export const FAILURES_PER_ADDRESS = 30;
const FAILURES_IN_ALL = 600;
const ALL = "all";

export function tooManyFailures(): Refusal {
  return new Refusal(429, "There have been too many failed sign-ins. Try again in a minute.");
}

/** Counts for a minute at a time. A valid token always works, so nobody can lock others out by failing. */
export class FailedSignIns {
  private readonly counts = new LRUCache<string, number>({ max: 10_000, ttl: MINUTE, noUpdateTTL: true });

  /** Whether this one is within the limits, and so is worth an entry in the audit log. */
  record(address: string): boolean {
    return this.add(address) <= FAILURES_PER_ADDRESS && this.add(ALL) <= FAILURES_IN_ALL;
  }

  /** For sign-ins that cost a call to another host. */
  refuseFlood(address: string): void {
    if ((this.counts.get(address) ?? 0) >= FAILURES_PER_ADDRESS) throw tooManyFailures();
  }

  private add(key: string): number {
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return count;
  }
}
