import type { MockState } from "../mocks/types.js";
import { Scope, type MonitorClient } from "./scope.js";
import { currentStore, type Store } from "./store.js";

// Copies of the SDK call each other's scopes, so the key changes whenever `Scope` changes incompatibly.
const SCOPE = Symbol.for("purlin.scope.v1");

export function attachScope(scope: Scope): Scope {
  scope.store.settings.featureSupport[SCOPE] = scope;
  return scope;
}

export function scopeOf(store: Store): Scope | undefined {
  return store.settings.featureSupport[SCOPE] as Scope | undefined;
}

type MakeMockMonitor = (scope: Scope, state: MockState | undefined) => Promise<MonitorClient>;

let makeMockMonitor: MakeMockMonitor;

/** Mocks take and give the SDK's own values, which need a scope in turn, so their monitor is handed in. */
export function useMockMonitor(make: MakeMockMonitor): void {
  makeMockMonitor = make;
}

/** A scope whose monitor is `state.mocks`, or which echoes inputs if there are none. */
export function mockedScope(store: Store, state: MockState | undefined): Scope {
  const scope = new Scope(store, { monitor: (asking) => makeMockMonitor(asking, state), engine: undefined });
  scope.isMocked = true;
  return scope;
}

/** The published SDK ends a run when `rpcDone` settles, and fails it if a promise is left in `leakCandidates`. */
function keepHostWaiting({ store, work }: Scope): void {
  work.onBusy = () => {
    const idle: Promise<unknown> = work.idle().then(() => store.leakCandidates.delete(idle));
    store.leakCandidates.add(idle);
    store.settings.rpcDone = store.settings.rpcDone.then(() => idle);
  };
}

/** For code that no host of ours started: it runs under the published SDK, or under nothing. */
function adopt(store: Store): Scope {
  const { monitor, options } = store.settings;
  const mockState = monitor && "mocks" in monitor ? (monitor as MockState) : undefined;
  const address = mockState ? undefined : options.monitorAddr;
  const scope = address
    ? new Scope(store, { monitor: address, engine: options.engineAddr })
    : mockedScope(store, mockState);
  keepHostWaiting(scope);
  return attachScope(scope);
}

export function currentScope(): Scope {
  const store = currentStore();
  return scopeOf(store) ?? adopt(store);
}
