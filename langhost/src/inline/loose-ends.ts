// A program in a process of its own has ended when the process has nothing left to do. An inline program shares its
// process, so the timers, requests and promises that it starts are counted here instead.
import { AsyncLocalStorage, createHook } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { collectGarbage } from "@purlin/sdk-nodejs/host";
import { UserError } from "../error-codes.js";

interface Kind {
  readonly name: string;
  /** How long a run waits for it, while the program declares nothing. */
  readonly patienceMs: number;
}

interface LooseEnd {
  readonly kind: Kind;
  /** Timers, sockets and processes can be told not to hold a process open. */
  readonly handle?: WeakRef<{ hasRef(): boolean }>;
}

export interface Patience {
  /** For what ends by itself, such as a timer or a request. */
  readonly finiteMs: number;
  /** For what may never end, such as an interval or an open connection. */
  readonly openEndedMs: number;
}

const PATIENCE: Patience = { finiteMs: 60_000, openEndedMs: 5000 };
const POLL_MS = 10;
/** Most promises that are left over can never settle, and go once they are collected. */
const COLLECT_AFTER_POLLS = [5, 100, 400];

/** By the names that Node gives its asynchronous resources. */
const FINITE: Readonly<Record<string, string>> = {
  Immediate: "a timer",
  Timeout: "a timer",
  PROCESSWRAP: "a child process",
  HTTPCLIENTREQUEST: "an HTTP request",
  TCPCONNECTWRAP: "a connection",
  GETADDRINFOREQWRAP: "a name look-up",
  QUERYWRAP: "a name look-up",
  FSREQCALLBACK: "a file operation",
  PBKDF2REQUEST: "a key derivation",
  SCRYPTREQUEST: "a key derivation",
  KEYPAIRGENREQUEST: "a key generation",
};
const OPEN_ENDED: Readonly<Record<string, string>> = {
  PROMISE: "a promise that nothing awaits",
  TCPWRAP: "an open connection",
  WORKER: "a worker thread",
};

const origin = new AsyncLocalStorage<LooseEnds | undefined>();
const watching = new Set<LooseEnds>();

function forget(asyncId: number): void {
  for (const looseEnds of watching) looseEnds.delete(asyncId);
}

const hook = createHook({
  init: (asyncId, type, _trigger, resource) => origin.getStore()?.add(asyncId, type, resource),
  promiseResolve: forget,
  destroy: forget,
});

/** Makes calls through the client, which are the engine's work, not count as the program's. */
export function outsideProgram<Client extends object>(client: Client): Client {
  const calls = Object.entries(client as Record<string, (request: unknown) => unknown>).map(([name, call]) => {
    return [name, (request: unknown) => origin.run(undefined, call, request)];
  });
  return Object.fromEntries(calls) as Client;
}

export class LooseEnds {
  private readonly open = new Map<number, LooseEnd>();

  constructor(private readonly patience: Patience = PATIENCE) {}

  /** Counts all that `program` starts, directly or not, until `stop`. */
  watch<T>(program: () => T): T {
    watching.add(this);
    hook.enable();
    return origin.run(this, program);
  }

  stop(): void {
    watching.delete(this);
    this.open.clear();
    if (watching.size === 0) hook.disable();
  }

  add(asyncId: number, type: string, resource: object): void {
    const kind = watching.has(this) && this.kindOf(type, resource);
    if (!kind) return;
    const handle = "hasRef" in resource ? new WeakRef(resource as { hasRef(): boolean }) : undefined;
    this.open.set(asyncId, { kind, handle });
  }

  delete(asyncId: number): void {
    this.open.delete(asyncId);
  }

  /** Resolves when they have ended or `isOver` holds. If they outlast the wait, it resolves with what is left. */
  async wait(isOver: () => boolean): Promise<UserError | undefined> {
    const started = performance.now();
    for (let polls = 0; !isOver(); polls++) {
      const kinds = this.remaining();
      if (kinds.length === 0) break;
      if (kinds.every(({ patienceMs }) => performance.now() - started > patienceMs)) return stillRunning(kinds);
      if (COLLECT_AFTER_POLLS.includes(polls)) await collectGarbage();
      await sleep(POLL_MS);
    }
    return undefined;
  }

  private kindOf(type: string, resource: object): Kind | undefined {
    const { finiteMs, openEndedMs } = this.patience;
    if (Reflect.get(resource, "_repeat")) return { name: "an interval", patienceMs: openEndedMs };
    if (FINITE[type]) return { name: FINITE[type], patienceMs: finiteMs };
    return OPEN_ENDED[type] ? { name: OPEN_ENDED[type], patienceMs: openEndedMs } : undefined;
  }

  private remaining(): Kind[] {
    const active = [...this.open.values()].filter(({ handle }) => !handle || handle.deref()?.hasRef());
    return active.map(({ kind }) => kind);
  }
}

function stillRunning(kinds: readonly Kind[]): UserError {
  const names = new Intl.ListFormat("en").format(new Set(kinds.map(({ name }) => name)));
  return new UserError(`The inline program has returned, but left ${names} behind, which may yet declare resources.`, {
    code: "program/still-running",
    fix: "Await all that the program starts. Start what should outlive it, such as a pool, outside the program.",
  });
}
