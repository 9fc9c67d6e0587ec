import type { Writable } from "node:stream";

interface PipeStream {
  readonly _handle?: { setBlocking?(isBlocking: boolean): void };
}

/** Makes writes to a pipe wait for its reader. Node would pile them up in memory, and has no public way to say so. */
export function waitForReader(stream: Writable): void {
  // oxlint-disable-next-line no-underscore-dangle -- The name is Node's.
  (stream as PipeStream)._handle?.setBlocking?.(true);
}
