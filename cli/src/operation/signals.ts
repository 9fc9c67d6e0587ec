import { UserError } from "../error-codes.js";
import type { Context } from "../kit/context.js";

export interface StopSignals {
  /** Start nothing new. */
  readonly signal: AbortSignal;
  /** Have providers cancel, and stop once they have had a moment to answer. */
  readonly killSignal: AbortSignal;
}

/** Under npx, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 50;
/** SIGKILL can follow a SIGTERM after 10 seconds. By then providers must have answered, and the lock must be free. */
const SIGTERM_GRACE_MS = 5000;
/** The journal already holds every step, so leaving without the final save loses nothing. */
const LONGEST_KILL_MS = 6000;
const CANCELLED_EXIT_CODE = 8;

export function cancelled(what: string): UserError {
  return new UserError(`The ${what} was cancelled.`, { code: "cli/cancelled" });
}

/**
 * Runs `work` with the first SIGINT, SIGTERM or SIGHUP as a cancel. A second SIGINT or SIGTERM is a kill, and so is a
 * SIGTERM that the work outlasts by a few seconds.
 */
export async function withStopSignals<Result>(
  context: Context,
  work: (signals: StopSignals) => Promise<Result>,
): Promise<Result> {
  const [cancel, kill] = [new AbortController(), new AbortController()];
  let cancelledAt = 0;
  let grace: NodeJS.Timeout | undefined;
  const stopAtOnce = (): void => {
    if (kill.signal.aborted) return;
    context.notice("Stopping at once. Steps that do not end within 2 seconds stay in the state as pending.");
    kill.abort();
    setTimeout(() => process.exit(CANCELLED_EXIT_CODE), LONGEST_KILL_MS).unref();
  };
  const onSignal = (name: NodeJS.Signals): void => {
    if (name === "SIGTERM") grace ??= setTimeout(stopAtOnce, SIGTERM_GRACE_MS);
    if (!cancel.signal.aborted) {
      cancelledAt = performance.now();
      cancel.abort(cancelled("command"));
    } else if (name !== "SIGHUP" && performance.now() - cancelledAt > ECHO_MS) {
      stopAtOnce();
    }
  };
  const names = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const name of names) process.on(name, onSignal);
  try {
    return await work({ signal: cancel.signal, killSignal: kill.signal });
  } finally {
    clearTimeout(grace);
    for (const name of names) process.off(name, onSignal);
  }
}

/** A question must not outlast a signal, or the stack would stay locked. */
export function unlessAborted<Result>(signal: AbortSignal, asking: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    asking.then(resolve, reject);
  });
}
