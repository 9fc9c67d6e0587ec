import { PartialFailure } from "../partial-failure.js";
import type { Awaitable } from "../resource-definition.js";
import { pause } from "./pause.js";
import { retry } from "./retry.js";

/** A resource's request has the right members, so it can be given as it is. */
export interface WaitOptions {
  readonly signal?: AbortSignal;
  /** 20 minutes by default. */
  readonly timeoutSeconds?: number;
  /** The ID of the object that is waited for. With it, any failure is a `PartialFailure`, so that it is saved. */
  readonly id?: string;
  /** What is known of that object so far. */
  readonly outputs?: object;
  /** The wait after the first look, 250 by default. It grows to 10 seconds. */
  readonly delayMs?: number;
}

type Look<Result> = () => Awaitable<Result | undefined | null | false>;

const DEFAULT_TIMEOUT_SECONDS = 20 * 60;
const LONGEST_DELAY_MS = 10_000;
const GROWTH = 1.5;

async function poll<Result>(look: Look<Result>, options: WaitOptions): Promise<Result> {
  const { signal, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, delayMs = 250 } = options;
  const deadline = performance.now() + timeoutSeconds * 1000;
  for (let delay = delayMs; ; delay = Math.max(delayMs, Math.min(delay * GROWTH, LONGEST_DELAY_MS))) {
    const result = await retry(look, { signal, idempotent: true, delayMs });
    if (result !== undefined && result !== null && result !== false) return result;
    const left = deadline - performance.now();
    if (left <= 0) throw new Error(`It was not done after ${timeoutSeconds} seconds. Raise its customTimeouts.`);
    await pause(Math.min(delay, left), signal);
  }
}

/** Calls `look` until it gives something other than nothing or `false`. To give up, throw from it. */
export async function waitFor<Result>(look: Look<Result>, options: WaitOptions): Promise<Result> {
  try {
    return await poll(look, options);
  } catch (cause) {
    const { id, outputs } = options;
    if (id === undefined || PartialFailure.isInstance(cause)) throw cause;
    throw new PartialFailure("The operation did not finish", { id, outputs, cause });
  }
}
