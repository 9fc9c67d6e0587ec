// A request ends when its service falls silent. A large state that is still moving is never cut off.
import type { Readable } from "node:stream";

export const SILENCE_LIMIT_MS = 30_000;
/** For a client that does not tell how an upload is going. This is under 1 Mbit/s. */
const SLOWEST_BYTES_PER_MS = 100;

export function timedOut(limitMs: number): Error {
  const error = new Error(`timed out with no answer in ${Math.round(limitMs / 1000)} seconds`);
  return Object.assign(error, { name: "TimeoutError" });
}

export function uploadLimitMs(bytes: Buffer): number {
  return SILENCE_LIMIT_MS + Math.ceil(bytes.length / SLOWEST_BYTES_PER_MS);
}

/** Rejects at the limit even if `send` ignores the signal, as clients do while they fetch a token. */
export async function withinLimit<Result>(
  send: (signal: AbortSignal) => Promise<Result>,
  limitMs = SILENCE_LIMIT_MS,
): Promise<Result> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => {
      reject(timedOut(limitMs));
      controller.abort();
    }, limitMs);
  });
  try {
    return await Promise.race([send(controller.signal), expiry]);
  } finally {
    clearTimeout(timer);
  }
}

export async function readBody(body: NodeJS.ReadableStream): Promise<Buffer> {
  const stream = body as Readable;
  const chunks: Buffer[] = [];
  const reading = (stream as AsyncIterable<Buffer>)[Symbol.asyncIterator]();
  try {
    for (;;) {
      const next = await withinLimit(() => reading.next());
      if (next.done) return Buffer.concat(chunks);
      chunks.push(next.value);
    }
  } catch (error) {
    stream.destroy();
    throw error;
  }
}
