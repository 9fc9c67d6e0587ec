import { Limiter } from "@purlin/support";
import type { Awaitable } from "../resource-definition.js";

export type CallLimit = <Result>(call: () => Awaitable<Result>) => Promise<Result>;

/** Makes a function that runs at most `most` calls at once. The others wait, and start in the order that they came. */
export function limitCalls(most: number): CallLimit {
  if (!(Number.isInteger(most) && most > 0)) {
    throw new Error(`A limit on calls at once must be a whole number above 0, but is ${most}.`);
  }
  const limiter = new Limiter(most);
  return (call) => limiter.run(async () => call());
}
