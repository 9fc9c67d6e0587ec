import { setTimeout } from "node:timers/promises";

/** Rejects with the signal's own reason, which says whether the run was cancelled or timed out. */
export async function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  await setTimeout(milliseconds, undefined, { signal }).catch(() => {});
  signal?.throwIfAborted();
}
