// Node copies the exports of a CommonJS module when an ES module imports it. These keep such copies current.
import type * as AsyncHooks from "node:async_hooks";
import type * as Channels from "node:diagnostics_channel";
import type { ConfigDefinition } from "./definitions.js";
import { readConfig } from "./package.js";

/** Where either SDK keeps the stack that is running. */
interface StackStores {
  readonly globalStore?: StackStore;
  readonly asyncLocalStorage?: AsyncHooks.AsyncLocalStorage<StackStore>;
}

interface StackStore {
  readonly config?: { readonly PULUMI_CONFIG?: string };
}

interface ConfigValues {
  readonly text: string | undefined;
  readonly values: readonly unknown[];
}

/** Every variable is read, used or not, so one that is malformed must not fail the others. */
function readIfValid(variable: ConfigDefinition): unknown {
  try {
    return readConfig(variable);
  } catch {
    return undefined;
  }
}

/** Calls `assign` now, and whenever the code that runs next has another config. */
export function followConfig(
  variables: readonly ConfigDefinition[],
  assign: (values: readonly unknown[]) => void,
): void {
  const stores = globalThis as StackStores;
  const noStore: StackStore = {};
  const known = new WeakMap<StackStore, ConfigValues>();
  let assigned: ConfigValues | undefined;
  const update = (): void => {
    const store = stores.asyncLocalStorage?.getStore() ?? stores.globalStore ?? noStore;
    const text = store.config?.PULUMI_CONFIG;
    let current = known.get(store);
    if (!current || current.text !== text) known.set(store, (current = { text, values: variables.map(readIfValid) }));
    if (current !== assigned) assign((assigned = current).values);
  };
  // Stacks that run at once take turns at every callback. A process with one stack needs no hook.
  const hook = (require("node:async_hooks") as typeof AsyncHooks).createHook({ before: update });
  const onChange = (): void => {
    if (stores.asyncLocalStorage) hook.enable();
    update();
  };
  (require("node:diagnostics_channel") as typeof Channels).subscribe("purlin:config", onChange);
  onChange();
}
