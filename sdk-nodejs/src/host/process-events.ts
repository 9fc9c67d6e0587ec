// Sends the process's uncaught errors to the run that they came from. Listeners stay only while a run is active.
import { scopeOf } from "../scope/current.js";
import type { Scope } from "../scope/scope.js";
import { currentStore } from "../scope/store.js";

interface Listener {
  /** The event loop has nothing left to do. */
  onDrained(): void;
}

const OWNER = Symbol.for("purlin.runListener");
const runs = new Map<Scope, Listener>();

function isOurs(listener: object): boolean {
  return OWNER in listener;
}

/** Whether the error belongs to a run. If that run is another copy's, its own listener reports it. */
function claim(error: unknown): boolean {
  const scope = scopeOf(currentStore());
  if (scope && runs.has(scope)) scope.fail(error);
  return scope?.failures.onError !== undefined;
}

function onRejection(reason: unknown): void {
  if (claim(reason) || !process.listeners("unhandledRejection").every(isOurs)) return;
  // The host application has no listener of its own, so it gets what Node would have done.
  throw reason;
}

function onException(error: unknown): void {
  if (claim(error) || !process.listeners("uncaughtException").every(isOurs)) return;
  process.off("uncaughtException", onException);
  process.nextTick(() => {
    throw error;
  });
}

function onBeforeExit(): void {
  for (const listener of runs.values()) listener.onDrained();
}

for (const listener of [onRejection, onException]) Reflect.set(listener, OWNER, true);

export function listenToProcess(scope: Scope, listener: Listener): () => void {
  if (runs.size === 0) {
    // Ours come first, or a `once` listener of the host would be gone by the time that they look for one.
    process.prependListener("unhandledRejection", onRejection).prependListener("uncaughtException", onException);
    process.on("beforeExit", onBeforeExit);
  }
  runs.set(scope, listener);
  return () => {
    runs.delete(scope);
    if (runs.size > 0) return;
    process
      .off("unhandledRejection", onRejection)
      .off("uncaughtException", onException)
      .off("beforeExit", onBeforeExit);
  };
}
