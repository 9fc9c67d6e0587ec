// Makes the published SDK treat secrets as ours does: it tells the engine of them, and refuses unreadable ones.
import {
  guardUnreadable,
  SECRECY_FEATURE,
  SECRECY_FUNCTION,
  SecretSignals,
  unreadableSecretIn,
  watchedOutputs,
} from "@purlin/protocol/values";
import type { Secrecy } from "@purlin/protocol/values";
import { openEngineFunction } from "./engine-functions.js";
import { onlyOutput, readTeller, type TellRead } from "./published-references.js";

type Callback = (value: unknown) => unknown;

export interface Output {
  isSecret: Promise<boolean>;
  promise(withUnknowns?: boolean): Promise<unknown>;
  apply(callback: Callback, runWithUnknowns?: boolean): Output;
}

export interface StackReference {
  readonly urn: Output;
  outputs: Output;
  getOutput(this: StackReference, name: unknown): Output;
  requireOutput(this: StackReference, name: unknown): Output;
  getOutputDetails(this: StackReference, name: string): Promise<{ secretValue?: unknown }>;
}

export interface PublishedSdk {
  output(value: unknown): Output;
  isUnknown(value: unknown): boolean;
  secret(this: void, value: unknown): Output;
  unsecret(this: void, value: unknown): Output;
  readonly RunError: new (message: string) => Error;
  readonly StackReference: { readonly prototype: StackReference };
  readonly runtime: { getMonitor(): Record<string, (...args: unknown[]) => unknown> | undefined; isDryRun(): boolean };
}

const REQUESTS_WITH_VALUES = ["registerResource", "readResource", "registerResourceOutputs"];

function openSignals(monitorAddress: string): SecretSignals {
  const open = (): ReturnType<typeof openEngineFunction> =>
    openEngineFunction(monitorAddress, SECRECY_FEATURE, SECRECY_FUNCTION);
  let opened: ReturnType<typeof open> | undefined;
  return new SecretSignals(async (args) => (await (opened ??= open()))?.(await args));
}

function tellOfMarks(sdk: PublishedSdk, signals: SecretSignals): void {
  const telling = (mark: (value: unknown) => Output, secrecy: Secrecy) => {
    return (value: unknown): Output => {
      const marked = mark(value);
      const { isSecret } = marked;
      const tell = (known: unknown): Promise<void> => signals.tell(secrecy, known);
      // Whatever reads an Output waits for this promise too. Its failure is reported by the others.
      const told = typeof value === "string" ? tell(value) : marked.promise().then(tell);
      marked.isSecret = told.catch(() => {}).then(() => isSecret);
      return marked;
    };
  };
  sdk.secret = telling(sdk.secret, "secret");
  sdk.unsecret = telling(sdk.unsecret, "released");

  const monitor = sdk.runtime.getMonitor();
  for (const name of REQUESTS_WITH_VALUES) {
    const send = monitor?.[name]?.bind(monitor);
    if (!monitor || !send) continue;
    monitor[name] = (...args) => (signals.delivery ? signals.delivery.then(() => send(...args)) : send(...args));
  }
}

function guardStackReferences(sdk: PublishedSdk, signals: SecretSignals, tellRead: TellRead): void {
  const { prototype } = sdk.StackReference;
  const refuse = (problem: string): Error => new sdk.RunError(problem);
  const requireReadable = (value: unknown): unknown => {
    const problem = unreadableSecretIn(value);
    if (problem) throw refuse(problem);
    return value;
  };
  const unguarded = new WeakMap<StackReference, Output>();

  // The SDK copies the value of an Output whole, so the guard goes on the two ways to it.
  function setOutputs(this: StackReference, outputs: Output): void {
    unguarded.set(this, outputs);
    const guarded = outputs.apply((values) => values);
    guarded.apply = (callback, ...rest) => outputs.apply((all) => callback(guardUnreadable(all, refuse)), ...rest);
    guarded.promise = async (withUnknowns) => guardUnreadable(await outputs.promise(withUnknowns), refuse);
    const watched = watchedOutputs(guarded, () => tellRead(this));
    Object.defineProperty(this, "outputs", watched);
  }
  // What a closure that captures a reference gets in place of these accessors.
  setOutputs.captureReplacement = (): (() => void) => () => {};
  Object.defineProperty(prototype, "outputs", { set: setOutputs, configurable: true });

  for (const method of ["getOutput", "requireOutput"] as const) {
    const read = prototype[method];
    prototype[method] = function (name) {
      tellRead(this, name);
      const outputs = onlyOutput(sdk, unguarded.get(this)!, name);
      const reference = Object.create(this, { outputs: { value: outputs } }) as StackReference;
      return read.call(reference, name).apply(requireReadable);
    };
  }
  const readDetails = Reflect.get(prototype, "getOutputDetails");
  prototype.getOutputDetails = async function (name) {
    const details = await readDetails.call(this, name);
    await signals.tell("unmarked", details.secretValue);
    return details;
  };
}

export function guardPublishedSecrets(sdk: PublishedSdk, monitorAddress: string): void {
  const signals = openSignals(monitorAddress);
  tellOfMarks(sdk, signals);
  guardStackReferences(sdk, signals, readTeller(sdk, monitorAddress));
}
