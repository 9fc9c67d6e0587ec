// Tells the engine of secrets before the program can print them or pass them on with no mark.
import { SECRECY_FEATURE, SECRECY_FUNCTION, SecretSignals, type Secrecy } from "@purlin/protocol/values";
import { scopeOf } from "./current.js";
import type { Scope } from "./scope.js";
import { currentStore } from "./store.js";
import { Task } from "./work.js";

const SIGNALS = Symbol.for("purlin.secretSignals.v1");

function openSignals(scope: Scope): SecretSignals {
  return new SecretSignals((args) =>
    scope.work.during(new Task("a secret"), async () => {
      if (!(await scope.supports(SECRECY_FEATURE))) return;
      const request = { tok: SECRECY_FUNCTION, args: await args };
      await scope.callMonitor((monitor) => monitor.invoke(request));
    }),
  );
}

/** Resolves when the engine knows, or at once where there is none. Never rejects. */
export async function tellSecrecy(secrecy: Secrecy, value: unknown): Promise<void> {
  const scope = scopeOf(currentStore());
  if (scope && !scope.isMocked) await scope.local(SIGNALS, () => openSignals(scope)).tell(secrecy, value);
}

/** What a request must wait for, so that the engine knows of every secret that it may hold. */
export function secrecyUnderWay(scope: Scope): Promise<void> | undefined {
  return (scope.locals.get(SIGNALS) as SecretSignals | undefined)?.delivery;
}
