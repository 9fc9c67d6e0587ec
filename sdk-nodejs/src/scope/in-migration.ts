// The engine waits for a state migration, so one that waited for the engine in turn would never end.
import { AsyncLocalStorage } from "node:async_hooks";

const migrated = new AsyncLocalStorage<string>();

export function inMigration<T>(urn: string, work: () => T): T {
  return migrated.run(urn, work);
}

/** `action` completes "cannot", as in "call a function". */
export function refuseInMigration(action: string): void {
  const urn = migrated.getStore();
  if (urn === undefined) return;
  throw new Error(`The state migration of ${urn} cannot ${action}. It may only rewrite the state that it is given.`);
}
