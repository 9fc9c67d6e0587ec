// Rides out short outages of a backend.
import { setTimeout as sleep } from "node:timers/promises";
import type { StateContext } from "@purlin/support";
import { UserError } from "../error-codes.js";

const DEFAULT_PATIENCE_SECONDS = 60;
/** A backend that has never answered is more likely misspelt than down. */
const FIRST_CONTACT_PATIENCE_MS = 2000;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 3000;
const TELL_AFTER_MS = 2000;

function patienceMs({ env }: StateContext): number {
  const seconds = Number(env.PURLIN_BACKEND_RETRY_SECONDS || DEFAULT_PATIENCE_SECONDS);
  if (seconds >= 0) return seconds * 1000;
  throw new UserError("PURLIN_BACKEND_RETRY_SECONDS must be a number of seconds.", { code: "backend/invalid" });
}

export interface FailedTry {
  readonly problem: string;
  readonly cause: unknown;
  /** Counted from 0. */
  readonly attempt: number;
  readonly sentAt: number;
}

export class Patience {
  private readonly patienceMs: number;
  private hasAnswered = false;
  /** Shared by all requests, so that each one after a long outage does not wait it out again. */
  private outage: { since: number; lastTry: number; isTold: boolean } | undefined;

  constructor(private readonly context: StateContext) {
    this.patienceMs = patienceMs(context);
  }

  noteAnswer(): void {
    this.hasAnswered = true;
    this.outage = undefined;
  }

  /** Resolves when it is time for the next try. Rejects once the outage has lasted too long. */
  async pause({ problem, cause, attempt, sentAt }: FailedTry): Promise<void> {
    if (!this.mayRetry(problem, sentAt)) {
      throw new UserError(problem, { code: "backend/unavailable", fix: "Check that the backend is up.", cause });
    }
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_PAUSE_MS);
    await sleep(pause * (0.5 + Math.random() / 2));
  }

  private mayRetry(problem: string, sentAt: number): boolean {
    const now = Date.now();
    // The time that a request took to fail is no gap between two outages.
    const longestGap = 2 * Math.max(this.patienceMs, 2 * LONGEST_PAUSE_MS);
    const isSameOutage = this.outage && sentAt - this.outage.lastTry < longestGap;
    const outage = isSameOutage ? this.outage! : { since: now, lastTry: now, isTold: false };
    this.outage = outage;
    outage.lastTry = now;
    const patience = this.hasAnswered ? this.patienceMs : Math.min(this.patienceMs, FIRST_CONTACT_PATIENCE_MS);
    if (now - outage.since >= patience) return false;
    if (now - outage.since > TELL_AFTER_MS && !outage.isTold) {
      outage.isTold = true;
      this.context.notice?.(`${problem}\nTrying again for up to ${patience / 1000} seconds.`);
    }
    return true;
  }
}
