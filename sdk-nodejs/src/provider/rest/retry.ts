import type { Awaitable } from "../resource-definition.js";
import { pause } from "./pause.js";
import { isTransient, requestedDelayMs } from "./transient.js";

export interface RetryOptions {
  /** Ends the waiting between tries. */
  readonly signal?: AbortSignal;
  /** The call does no harm when it is carried out twice, so it is also repeated when its outcome is not known. */
  readonly idempotent?: boolean;
  /** Further errors and responses that are worth another try. */
  readonly when?: (failure: any) => boolean;
  /** In all. 6 by default. */
  readonly attempts?: number;
  /** The wait before the second try, 500 by default. It doubles each time, up to 30 seconds. */
  readonly delayMs?: number;
}

const LONGEST_BACKOFF_MS = 30_000;
/** A service that asks for more has a quota that is used up, and the user should hear of it. */
const LONGEST_REQUESTED_MS = 300_000;

function delayAfter(failure: unknown, attempt: number, options: RetryOptions): number | undefined {
  const { idempotent = false, when, attempts = 6, delayMs = 500 } = options;
  if (attempt >= attempts || !(isTransient(failure, idempotent) || when?.(failure))) return undefined;
  const backoff = Math.min(delayMs * 2 ** (attempt - 1), LONGEST_BACKOFF_MS);
  // Calls that were refused together should not come back together.
  const delay = requestedDelayMs(failure) ?? backoff * (0.5 + Math.random() / 2);
  return delay > LONGEST_REQUESTED_MS ? undefined : delay;
}

/**
 * Repeats a call that throws a transient error, or gives a `Response` with such a status. By default, that is only
 * a failure which shows that the service did nothing. It ends with the last error or response.
 */
export async function retry<Result>(call: () => Awaitable<Result>, options: RetryOptions = {}): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    let delay: number | undefined;
    try {
      const result = await call();
      if (!(result instanceof Response) || result.ok) return result;
      delay = delayAfter(result, attempt, options);
      if (delay === undefined) return result;
      // An unread body would hold its connection.
      void result.body?.cancel().catch(() => {});
    } catch (error) {
      delay = delayAfter(error, attempt, options);
      if (delay === undefined) throw error;
    }
    await pause(delay, options.signal);
  }
}
