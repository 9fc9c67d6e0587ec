// What hosts use to run user code on the SDK. It is not public.
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { describeError } from "../describe-error.js";
import { ResourceError } from "../errors.js";
import { sendLog } from "../log/send.js";
import { subjectOf } from "../log/subject.js";
import { setEntry } from "../markers.js";
import * as marshal from "../marshal/serialize.js";
import { dependencyUrns } from "../registration/dependencies.js";
import { Stack } from "../runtime/stack.js";
import { currentScope } from "../scope/current.js";
import { errorOf } from "../scope/failures.js";
import type { Scope } from "../scope/scope.js";
import { Task } from "../scope/work.js";
import { Execution } from "./execution.js";
import type { RunOutcome, RunSettings } from "./settings.js";

export { hooksFromNames } from "../callbacks/hook-bindings.js";
export { describeError } from "../describe-error.js";
export { toInputs, toPlain } from "../marshal/deserialize.js";
export { onStrayResource } from "../scope/strays.js";
export { collectGarbage } from "./stalls.js";
export type { EngineClient, MonitorClient } from "../scope/scope.js";
export type { RunOutcome, RunSettings } from "./settings.js";

function logError(error: unknown, scope: Scope): void {
  const resource = ResourceError.isInstance(error) ? error.resource : undefined;
  void sendLog(scope, { severity: "error", message: describeError(error) }, subjectOf(resource));
}

async function waitForShutdown(scope: Scope): Promise<void> {
  try {
    await scope.callMonitor((monitor) => monitor.signalAndWaitForShutdown({}));
  } catch {
    // The engine is too old to have this call, or is gone already. Either way there is nothing to wait for.
  }
}

/**
 * Registers the root stack, runs `program`, and makes what it returns the stack's outputs. Never rejects.
 * Every error is logged to the engine once, so a failed run counts as already reported (exit code 32).
 * After a success with hooks or `stayUntilShutdown`, it resolves only when `SignalAndWaitForShutdown` answers.
 */
export function runProgram(settings: RunSettings, program: () => unknown): Promise<RunOutcome<unknown>> {
  const run = new Execution<unknown>({ ...settings, onError: logError });
  const { scope } = run;
  return run.execute(
    () => new Stack(async () => (await program()) as object).__data,
    async (succeeded) => {
      // The published SDK keeps its own hooks, and does not say whether it has any.
      const mustStay = scope.waitsForShutdown || scope.store.callbacks;
      // The engine takes the signal as leave to delete, so a program that will exit with a failure must not send it.
      const willExitFailing = settings.ownsProcess && process.exitCode;
      if (succeeded && mustStay && !willExitFailing) await waitForShutdown(scope);
      await scope.lastLog;
      await scope.close();
    },
  );
}

/** For `construct` and `call`: no root stack, and errors are returned without being logged. Never rejects. */
export function runInScope<T>(settings: RunSettings, work: () => T | Promise<T>): Promise<RunOutcome<T>> {
  const run = new Execution<T>(settings);
  const { scope } = run;
  const followed = (): Promise<T> => scope.work.follow(Promise.resolve(work()));
  return run.execute(followed, async () => {
    // The engine may call a component's hooks and transforms until its plugin ends.
    if (!scope.hasCallbacks && !scope.store.callbacks) await scope.close();
  });
}

export interface CurrentRun {
  /** State that lives as long as the run. Use `Symbol.for` keys. */
  readonly locals: Map<symbol, unknown>;
  /** Keeps `runProgram` from resolving until the engine has finished its deletes. */
  stayUntilShutdown(): void;
  fail(error: unknown): void;
  /** Runs `work` as part of this run, for calls that arrive from outside its async context. */
  enter<T>(work: () => T): T;
}

/** The run that the calling code belongs to. It is the same object for every copy of the SDK. */
export function currentRun(): CurrentRun {
  return currentScope();
}

export interface SerializeOptions {
  /** Names the owner of the values in errors, such as `resource "db"`. */
  readonly label: string;
  /** Sends Outputs as `OutputValue`s, with their dependencies. */
  readonly keepOutputValues?: boolean;
}

async function asTask<T>(label: string, work: (task: Task) => Promise<T>): Promise<T> {
  const { work: pending, failures } = currentScope();
  try {
    return await pending.during(new Task(label), work);
  } catch (thrown) {
    // The caller now holds the error.
    failures.raise(thrown).handled = true;
    throw errorOf(thrown);
  }
}

/** Awaits promises and Outputs. Leaves out `undefined` and functions. Throws for a cycle, Map, Date or the like. */
export function serializeInputs(
  inputs: Record<string, unknown>,
  { label, keepOutputValues }: SerializeOptions,
): Promise<{ properties: PropertyMap; dependencies: Record<string, string[]> }> {
  return asTask(label, async (task) => {
    const serialized = await marshal.serializeProperties(inputs, task, { keepOutputValues });
    const dependencies: Record<string, string[]> = {};
    for (const [key, resources] of serialized.dependencies) {
      setEntry(dependencies, key, await dependencyUrns(resources, task));
    }
    return { properties: serialized.properties, dependencies };
  });
}

export function serializeValue(value: unknown, options: SerializeOptions): Promise<PropertyValue | undefined> {
  const { label, keepOutputValues } = options;
  return asTask(label, (task) => marshal.serializeValue(value, task, { keepOutputValues }));
}
export { ON_DECLARATION, PROVIDER_KEY, PROVIDER_STUB, type Declaration } from "../dynamic/declaration.js";
export { preload } from "./preload.js";
