import type {
  ErrorHookRequestInit,
  ErrorHookResponse,
  HookBindings as WireBindings,
  ResourceHookRequestInit,
  ResourceHookResponse,
  ResourceOptionsInit,
} from "@purlin/protocol/messages";
import { urnName } from "@purlin/protocol/urn";
import type { HookBindings, HookPoint, ResourceState } from "@purlin/state/snapshot";
import { messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { UnknownOutcome } from "../providers/errors.js";
import { mapValues } from "../providers/settings.js";
import { objectIdOf } from "../providers/terraform/ids.js";
import type { Run } from "../run/run.js";

export interface ResourceHook {
  readonly call: (request: ResourceHookRequestInit) => Promise<ResourceHookResponse>;
  readonly onDryRun: boolean;
  readonly ignoreErrors: boolean;
}

export type ErrorHook = (request: ErrorHookRequestInit) => Promise<ErrorHookResponse>;

/** A create has no `old`, and a delete no `next`. */
export interface HookSubject {
  readonly old?: ResourceState;
  readonly next?: ResourceState;
}

const MOST_ATTEMPTS = 100;

const WIRE_NAMES: Readonly<Record<HookPoint, keyof WireBindings>> = {
  BeforeCreate: "beforeCreate",
  AfterCreate: "afterCreate",
  BeforeUpdate: "beforeUpdate",
  AfterUpdate: "afterUpdate",
  BeforeDelete: "beforeDelete",
  AfterDelete: "afterDelete",
  OnError: "onError",
};
const POINTS = Object.keys(WIRE_NAMES) as HookPoint[];

export function bindingsFromWire(wire: WireBindings | undefined): HookBindings | undefined {
  const bound = wire ? POINTS.filter((point) => wire[WIRE_NAMES[point]].length > 0) : [];
  return bound.length > 0 ? Object.fromEntries(bound.map((point) => [point, wire?.[WIRE_NAMES[point]]])) : undefined;
}

/** The program's hooks, by name. The state only holds the names. */
export class Hooks {
  /** How many are running now. */
  active = 0;
  readonly #run: Pick<Run, "options" | "control" | "reporter" | "writable">;
  readonly #hooks = new Map<string, ResourceHook>();
  readonly #errorHooks = new Map<string, ErrorHook>();

  constructor(run: Pick<Run, "options" | "control" | "reporter" | "writable">) {
    this.#run = run;
  }

  get any(): boolean {
    return this.#hooks.size + this.#errorHooks.size > 0;
  }

  register(name: string, hook: ResourceHook): void {
    addOnce(this.#hooks, name, hook);
  }

  registerErrorHook(name: string, hook: ErrorHook): void {
    addOnce(this.#errorHooks, name, hook);
  }

  /** Refuses a delete whose hooks could not be run, before it is too late for the one that comes after. */
  requireDeleteHooks({ resourceHooks }: ResourceState): void {
    for (const name of [...(resourceHooks?.BeforeDelete ?? []), ...(resourceHooks?.AfterDelete ?? [])]) {
      this.#find(this.#hooks, name);
    }
  }

  /** Rejects when a hook fails, so that the step does not happen. */
  async before(point: HookPoint, subject: HookSubject): Promise<void> {
    if (!namesAt(point, subject).length) return;
    await this.#run.writable;
    this.#run.control.throwIfStopped();
    await this.#callAll(point, subject);
  }

  /** The step is saved by now, so a failure only fails the run. */
  async after(point: HookPoint, subject: HookSubject): Promise<void> {
    try {
      await this.#callAll(point, subject);
    } catch (error) {
      this.#run.reporter.fail(error, stateIn(subject).urn);
      if (!this.#run.options.continueOnError) this.#run.control.stop();
    }
  }

  /** Tries again for as long as an error hook asks for it. */
  async retrying<T>(operation: string, subject: HookSubject, attempt: () => Promise<T>): Promise<T> {
    const { control, reporter } = this.#run;
    const errors: string[] = [];
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        errors.unshift(messageOf(error));
        const mayRetry = !(error instanceof UnknownOutcome) && errors.length < MOST_ATTEMPTS && !control.stopped;
        if (!mayRetry || !(await this.#asksForRetry(operation, subject, errors))) throw error;
        const message = `An error hook asked to try the ${operation} again, after: ${errors[0]}`;
        reporter.warn("engine/retry", message, stateIn(subject).urn);
      }
    }
  }

  async #asksForRetry(failedOperation: string, subject: HookSubject, errors: readonly string[]): Promise<boolean> {
    let retry = false;
    for (const name of namesAt("OnError", subject)) {
      // Without the program there is nobody to ask, and the provider's error is the one to show.
      const hook = this.#errorHooks.get(name);
      const answer = hook && (await this.#call(() => hook({ ...describe(subject), failedOperation, errors })));
      if (answer?.error) {
        throw new UserError(`${errors[0]}\nThen the error hook "${name}" failed: ${answer.error}`, {
          code: "engine/hook-failed",
        });
      }
      retry ||= answer !== undefined && "retry" in answer && answer.retry;
    }
    return retry;
  }

  async #callAll(point: HookPoint, subject: HookSubject): Promise<void> {
    for (const name of namesAt(point, subject)) {
      const hook = this.#find(this.#hooks, name);
      if (this.#run.options.dryRun && !hook.onDryRun) continue;
      const newOutputs = point.startsWith("After") ? subject.next?.outputs : undefined;
      const { error } = await this.#call(() => hook.call({ ...describe(subject), newOutputs }));
      if (!error) continue;
      const message = `The ${WIRE_NAMES[point]} hook "${name}" failed: ${error}`;
      if (!hook.ignoreErrors) throw new UserError(message, { code: "engine/hook-failed" });
      this.#run.reporter.warn("engine/hook-failed", message, stateIn(subject).urn);
    }
  }

  async #call<T>(hook: () => Promise<T>): Promise<T | { error: string }> {
    this.active++;
    try {
      return await hook();
    } catch (error) {
      return { error: messageOf(error) };
    } finally {
      this.active--;
    }
  }

  #find<T>(hooks: ReadonlyMap<string, T>, name: string): T {
    const hook = hooks.get(name);
    if (hook) return hook;
    throw new UserError(`The resource has the hook "${name}", which is not registered.`, {
      code: "engine/unknown-hook",
      fix: this.#run.options.program
        ? "Keep the hook in the program until the resource is deleted, or first take it off the resource in an update."
        : "Pass --run-program, so that the program can supply it.",
    });
  }
}

function addOnce<T>(hooks: Map<string, T>, name: string, hook: T): void {
  if (hooks.has(name)) throw new UserError(`Two hooks are named "${name}".`, { code: "engine/duplicate-hook" });
  hooks.set(name, hook);
}

function stateIn({ old, next }: HookSubject): ResourceState {
  return (next ?? old)!;
}

function namesAt(point: HookPoint, subject: HookSubject): readonly string[] {
  return stateIn(subject).resourceHooks?.[point] ?? [];
}

function describe(subject: HookSubject): ResourceHookRequestInit {
  const { old, next } = subject;
  const { urn, type, id, outputs } = stateIn(subject);
  return {
    urn,
    type,
    id: objectIdOf({ id: id ?? old?.id, outputs: { ...old?.outputs, ...outputs } }),
    name: urnName(urn),
    newInputs: next?.inputs,
    oldInputs: old?.inputs,
    oldOutputs: old?.outputs,
    oldOptions: old && optionsOf(old),
    newOptions: next && optionsOf(next),
  };
}

function optionsOf(state: ResourceState): ResourceOptionsInit {
  const { resourceHooks, customTimeouts } = state;
  return {
    dependsOn: state.dependencies,
    protect: state.protect ?? false,
    retainOnDelete: state.retainOnDelete ?? false,
    ignoreChanges: state.ignoreChanges,
    replaceOnChanges: state.replaceOnChanges,
    provider: state.provider,
    deletedWith: state.deletedWith,
    import: state.importID,
    hideDiff: state.hideDiff,
    replaceWith: state.replaceWith,
    parent: state.parent,
    additionalSecretOutputs: state.additionalSecretOutputs,
    customTimeouts: customTimeouts && mapValues({ ...customTimeouts }, (seconds) => (seconds ? `${seconds}s` : "")),
    hooks: resourceHooks && Object.fromEntries(POINTS.map((point) => [WIRE_NAMES[point], resourceHooks[point]])),
  };
}
