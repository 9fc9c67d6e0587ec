// Holds back what a program prints, until the engine knows which of it to mask.
import { AsyncResource } from "node:async_hooks";
import { MASK } from "@purlin/protocol/masking";

type Write = (chunk: string | Uint8Array, ...rest: unknown[]) => boolean;

interface HeldWrite {
  readonly chunk: string | Uint8Array;
  readonly send: (chunk: string | Uint8Array) => void;
}

const held: HeldWrite[] = [];
const restorers: (() => void)[] = [];
/** The secrets of each hold that has not ended. */
const holds = new Set<{ secrets: readonly string[] }>();
/** Collects the text of the `watchPrinting` that is running. */
let printed: string[] | undefined;

export function notePrinted(text: string): void {
  printed?.push(text);
}

function intercept(stream: { write: Write }): void {
  const original = stream.write;
  const write: Write = (chunk, ...rest) => {
    if (holds.size === 0) return original.call(stream, chunk, ...rest);
    notePrinted(Buffer.from(chunk).toString());
    // Of several inline programs, each is masked by the run that it prints in.
    const send = AsyncResource.bind((final: string | Uint8Array) => original.call(stream, final, ...rest));
    held.push({ chunk, send });
    return true;
  };
  stream.write = write;
  restorers.push(() => {
    // The program may have put its own in front of ours meanwhile.
    if (stream.write === write) stream.write = original;
  });
}

function flush(secrets: readonly string[]): void {
  holds.clear();
  process.off("exit", flushAtExit);
  for (const restore of restorers.splice(0)) restore();
  for (const { chunk, send } of held.splice(0)) {
    let final = chunk;
    for (const secret of secrets) final = Buffer.from(final).toString().replaceAll(secret, MASK);
    send(final);
  }
}

/** The engine will not hear of them any more. */
function flushAtExit(): void {
  flush([...holds].flatMap(({ secrets }) => secrets));
}

export interface Watch {
  /** What has been printed or logged so far. */
  readonly printed: readonly string[];
  /** Stops watching. All output waits for `told`, by which the engine knows the `secrets`. */
  end(secrets: readonly string[], told: Promise<unknown> | undefined): void;
}

/** For synchronous code. `findSecrets` is asked if the process exits before `end`. */
export function watchPrinting(findSecrets: (printed: readonly string[]) => string[]): Watch {
  if (holds.size === 0) {
    for (const stream of [process.stdout, process.stderr]) intercept(stream as { write: Write });
    process.on("exit", flushAtExit);
  }
  const texts: string[] = (printed = []);
  let found: readonly string[] | undefined;
  const hold = {
    get secrets(): readonly string[] {
      return found ?? findSecrets(texts);
    },
  };
  holds.add(hold);
  const release = (): void => {
    if (holds.delete(hold) && holds.size === 0) flush([]);
  };
  return {
    printed: texts,
    end(secrets, told) {
      [printed, found] = [undefined, secrets];
      if (told && texts.length > 0) void told.then(release);
      else release();
    },
  };
}
