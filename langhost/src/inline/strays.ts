// A callback that the host's own code calls, such as that of a database client, runs outside the program that passed
// it. A resource that it declares belongs to no run, and must not pass in silence for one that was deployed.
import { setTimeout as sleep } from "node:timers/promises";
import { onStrayResource } from "@purlin/sdk-nodejs/host";
import { UserError } from "../error-codes.js";

type Doubt = (reason: UserError) => void;

const GRACE_MS = 2000;
/** Connections, timers and child processes. */
const CALLERS: ReadonlySet<string> = new Set(["TCPSocketWrap", "Timeout", "ProcessWrap"]);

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

/** A wait for the callbacks that the host's own work may owe the program. Call it before the engine starts any. */
export function graceForStrays(): () => Promise<void> {
  const mayCallBack = process.getActiveResourcesInfo().some((kind) => CALLERS.has(kind));
  return () => (mayCallBack ? sleep(GRACE_MS) : Promise.resolve());
}

/** Gives the function that stops watching. */
export function watchForStrays(doubt: Doubt): () => void {
  onStrayResource(report);
  running.add(doubt);
  return () => void running.delete(doubt);
}
