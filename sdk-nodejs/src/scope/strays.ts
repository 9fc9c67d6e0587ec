import type { Scope } from "./scope.js";
import { globalStore } from "./store.js";

// On the store, so that every copy of the SDK in the process finds it.
const LISTENER = Symbol.for("purlin.onStrayResource");

type Listener = (name: string) => void;

/** For a process that hosts runs: hears of each resource that is declared in none of them, and under no mocks. */
export function onStrayResource(listener: Listener): void {
  Reflect.set(globalStore(), LISTENER, listener);
}

export function tellIfStray({ store, isMocked }: Scope, name: string): void {
  if (isMocked && !store.settings.monitor) (Reflect.get(store, LISTENER) as Listener | undefined)?.(name);
}
