import { EventEmitter, on } from "node:events";
import type { OutputSink } from "../types.js";

export type Printed = { stdout?: Buffer; stderr?: Buffer };

/** What `work` prints, as it prints it, and then its result. */
export async function* printedBy<Result>(
  work: (onOutput: OutputSink) => Promise<Result>,
): AsyncGenerator<Printed, Result> {
  const emitter = new EventEmitter();
  const pieces = on(emitter, "printed") as AsyncIterable<[Printed | undefined]>;
  const done = work((stream, text) => emitter.emit("printed", { [stream]: Buffer.from(text) }));
  const end = (): boolean => emitter.emit("printed", undefined);
  done.then(end, end);
  for await (const [piece] of pieces) {
    if (!piece) break;
    yield piece;
  }
  return await done;
}
