// A run's settings live where `@pulumi/pulumi` keeps its own, and in the same shape. So every copy of either
// SDK in the process sees the same stack, config and root resource, whichever of them started the run.
import { AsyncLocalStorage } from "node:async_hooks";
import { channel } from "node:diagnostics_channel";
import type { Resource } from "../resource/resource.js";

export const CONFIG_KEY = "PULUMI_CONFIG";
export const SECRET_KEYS_KEY = "PULUMI_CONFIG_SECRET_KEYS";

export interface StoreOptions {
  project?: string;
  stack?: string;
  organization?: string;
  rootDirectory?: string;
  dryRun?: boolean;
  parallel?: number;
  monitorAddr?: string;
  engineAddr?: string;
  legacyApply?: boolean;
  cacheDynamicProviders?: boolean;
  maximumProcessListeners: number;
}

export interface Store {
  settings: {
    options: StoreOptions;
    /** Clients with the interface of the published SDK. */
    monitor?: object;
    engine?: object;
    /** Settles when the calls made so far are done. */
    rpcDone: Promise<unknown>;
    /** Replaced whenever either SDK resets the run, so it is where the `Scope` hangs. */
    featureSupport: Record<string | symbol, unknown>;
  };
  config: Record<string, string | undefined>;
  stackResource?: Resource;
  /** The published SDK fails a program that ends while this holds a promise. */
  leakCandidates: Set<Promise<unknown>>;
  logErrorCount: number;
  /** The published SDK's server for transforms and hooks. */
  callbacks?: { awaitStackRegistrations(): Promise<void>; shutdown(): void };
  /** The resources that the published SDK has yet to send. */
  pendingResourceRegistrations?: Map<unknown, unknown>;
  packageRefs?: Map<string, Promise<string>>;
  resourcePackages?: Map<string, unknown[]>;
  resourceModules?: Map<string, unknown[]>;
}

const shared = globalThis as { globalStore?: Store; asyncLocalStorage?: AsyncLocalStorage<Store> };

const configChanges = channel("purlin:config");

/** Tells generated packages, whose ES modules hold copies of config values, to read them again. */
export function announceConfig(): void {
  configChanges.publish(undefined);
}

export function createStore(options: Partial<StoreOptions>, config: Store["config"]): Store {
  return {
    settings: {
      options: { maximumProcessListeners: 30, cacheDynamicProviders: true, ...options },
      rpcDone: Promise.resolve(),
      featureSupport: {},
    },
    config,
    leakCandidates: new Set(),
    logErrorCount: 0,
  };
}

function storeFromEnvironment({ env }: NodeJS.Process): Store {
  const options = {
    project: env.PULUMI_NODEJS_PROJECT || "project",
    stack: env.PULUMI_NODEJS_STACK || "stack",
    organization: env.PULUMI_NODEJS_ORGANIZATION,
    rootDirectory: env.PULUMI_NODEJS_ROOT_DIRECTORY,
    dryRun: env.PULUMI_NODEJS_DRY_RUN === "true",
    monitorAddr: env.PULUMI_NODEJS_MONITOR,
    engineAddr: env.PULUMI_NODEJS_ENGINE,
  };
  return createStore(options, { [CONFIG_KEY]: env[CONFIG_KEY], [SECRET_KEYS_KEY]: env[SECRET_KEYS_KEY] });
}

export function globalStore(): Store {
  return (shared.globalStore ??= storeFromEnvironment(process));
}

export function currentStore(): Store {
  return shared.asyncLocalStorage?.getStore() ?? globalStore();
}

/** Makes `store` the whole process's. Modules that registered their resources earlier stay registered. */
export function setGlobalStore(store: Store): void {
  store.resourceModules = shared.globalStore?.resourceModules;
  store.resourcePackages = shared.globalStore?.resourcePackages;
  shared.globalStore = store;
  announceConfig();
}

export function runWithStore<T>(store: Store, work: () => T): T {
  // On Node 20 the first `run` slows every promise in the process, so it is avoided where it changes nothing.
  if (currentStore() === store) return work();
  try {
    return (shared.asyncLocalStorage ??= new AsyncLocalStorage<Store>()).run(store, () => {
      announceConfig();
      return work();
    });
  } finally {
    announceConfig();
  }
}
