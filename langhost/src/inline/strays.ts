// A callback that the host's own code calls, such as that of a database client, runs outside the program that passed
// it. A resource that it declares belongs to no run, and must not pass in silence for one that was deployed.
import { onStrayResource } from "@purlin/sdk-nodejs/host";
import { UserError } from "../error-codes.js";

type Doubt = (reason: UserError) => void;

const running = new Set<Doubt>();

function report(name: string): void {
  const error = new UserError(
    `The resource "${name}" was declared outside any inline program, so it is not deployed.`,
    {
      code: "program/stray-resource",
      fix: "If a callback declares it, wrap the call in a promise, await that in the program, and declare it there.",
    },
  );
  // Nothing tells whose it is.
  for (const doubt of running) doubt(error);
  if (running.size === 0) process.emitWarning(error.message, { code: error.code });
}

/** Gives the function that stops watching. */
export function watchForStrays(doubt: Doubt): () => void {
  onStrayResource(report);
  running.add(doubt);
  return () => void running.delete(doubt);
}
