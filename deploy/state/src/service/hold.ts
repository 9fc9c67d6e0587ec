// How a run keeps others off a stack. Purlin's server has a lock. Any other service locks only for an update.
import { setTimeout as sleep } from "node:timers/promises";
import { isUserError, messageOf } from "@purlin/support";
import type { LockOptions, StackRef, UpdateRecord } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import type { WireDeployment } from "../service-api.js";
import type { ServicePlace } from "./place.js";

const LONGEST_WAIT_MS = 1000;

export interface StateSave {
  readonly hold: Hold;
  readonly state: WireDeployment;
  readonly record?: UpdateRecord;
}

export interface Hold {
  readonly place: ServicePlace;
  readonly stopper: Stopper;
  /** The ID of the lock, if there is one. */
  readonly lock?: string;
  /** Starts an update, which takes the stack if nothing has yet. */
  start<Started extends { readonly version: number }>(send: () => Promise<Started>): Promise<Started>;
  /** Whether the state is still the one that an update left. */
  isUnchangedSince(version: number): Promise<boolean>;
  /** Stores this stack's state, after another's if that is given. Resolves with the address of the old one. */
  save(own: Omit<StateSave, "hold">, other?: StateSave): Promise<string>;
  /** `state` has the new URNs, and is under the key as it is named before the rename. */
  rename(to: StackRef, state: WireDeployment, record?: UpdateRecord): Promise<void>;
  remove(removeBackups: boolean): Promise<void>;
  /** Never rejects. */
  release(): Promise<void>;
}

export class Stopper {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;

  stop(reason: unknown): void {
    this.#controller.abort(isUserError(reason) ? reason : new UserError(messageOf(reason), { code: "state/unsaved" }));
  }
}

/** Calls `beat` again and again until the function that it returns is called. It keeps no process alive. */
export function heartbeat(pauseMs: number, beat: () => Promise<void>): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;
  const schedule = (): void => {
    if (!isOver) timer = setTimeout(() => void beat().then(schedule, schedule), pauseMs).unref();
  };
  schedule();
  return () => {
    isOver = true;
    clearTimeout(timer);
  };
}

export function lockedBy({ ref }: ServicePlace, holder: string): UserError {
  // The published Automation API recognises this error by the words "the stack is currently locked by".
  return new UserError(`Cannot change ${ref.name}: the stack is currently locked by ${holder}`, {
    code: "stack/locked",
    fix: "Wait for it with --lock-timeout, or stop it with `purlin cancel`.",
  });
}

/** `attempt` resolves with who holds the stack, or with nothing once it is free. */
export async function waitForStack(
  place: ServicePlace,
  { timeoutMs = 0, signal }: LockOptions,
  attempt: () => Promise<string | undefined>,
): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  for (let isFirst = true; ; isFirst = false) {
    const holder = await attempt();
    if (holder === undefined) return;
    if (Date.now() >= deadline || signal?.aborted) throw lockedBy(place, holder);
    if (isFirst) place.client.context.notice?.(`Waiting for the lock of ${holder}.`);
    await sleep(LONGEST_WAIT_MS * (0.5 + Math.random() / 2));
  }
}
