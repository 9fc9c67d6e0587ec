// An inline program prints straight to the host's own streams, where no engine stands in between.
import { AsyncLocalStorage } from "node:async_hooks";
import { isUtf8 } from "node:buffer";
import { Masker } from "@purlin/protocol/masking";
import { makeSecret } from "@purlin/protocol/values";
import type { StackIdentity } from "../types.js";

type Mask = (text: string) => string;
type Write = (chunk: string | Uint8Array, ...rest: unknown[]) => boolean;

const masks = new AsyncLocalStorage<Mask | undefined>();
const intercepted = new WeakSet<object>();

/** For a program that is run again with no engine, to find its dynamic providers. */
export function configMask({ values, secretKeys }: StackIdentity["config"]): Mask {
  const masker = new Masker();
  masker.learn(secretKeys.map((key) => makeSecret(values[key] ?? "")));
  return (text) => masker.mask(text);
}

function masked(chunk: string | Uint8Array, mask: Mask): string | Uint8Array {
  if (typeof chunk === "string") return mask(chunk);
  return isUtf8(chunk) ? Buffer.from(mask(Buffer.from(chunk).toString())) : chunk;
}

/** It stays, since a program's timer may print after its run. What the host prints passes through as it is. */
function intercept(stream: { write: Write }): void {
  if (intercepted.has(stream.write)) return;
  const original = stream.write;
  stream.write = (chunk, ...rest) => {
    const mask = masks.getStore();
    return original.call(stream, mask ? masked(chunk, mask) : chunk, ...rest);
  };
  intercepted.add(stream.write);
}

/** For the engine's work, which ends in the host's own callbacks. */
export function withUnmaskedPrinting<Result>(work: () => Result): Result {
  return masks.run(undefined, work);
}

/** Masks what `work`, and all that it starts, writes to standard output and standard error. */
export function withMaskedPrinting<Result>(mask: Mask, work: () => Result): Result {
  for (const stream of [process.stdout, process.stderr]) intercept(stream as { write: Write });
  return masks.run(mask, work);
}
