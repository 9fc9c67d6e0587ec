// Counts the timers, requests and promises that some code starts, to wait for those that it did not await.
import { AsyncLocalStorage, createHook } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";

interface Kind {
  readonly name: string;
  readonly patienceMs: number;
}

interface Task {
  readonly kind: Kind;
  /** Timers, sockets and processes can be told not to hold a process open. */
  readonly handle?: WeakRef<{ hasRef(): boolean }>;
}

export interface Patience {
  /** For what ends by itself, such as a timer or a request. */
  readonly finiteMs: number;
  /** For what may never end, such as an interval or an open connection. */
  readonly openEndedMs: number;
  /** Promises count only with this, since most that are left over can never settle, and go once they are collected. */
  readonly collectGarbage?: () => Promise<void>;
}

const POLL_MS = 10;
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

const origin = new AsyncLocalStorage<BackgroundWork | undefined>();
const watching = new Set<BackgroundWork>();

function forget(asyncId: number): void {
  for (const work of watching) work.delete(asyncId);
}

const hook = createHook({
  init: (asyncId, type, _trigger, resource) => origin.getStore()?.add(asyncId, type, resource),
  promiseResolve: forget,
  destroy: forget,
});

/** What `work` starts counts for nobody. */
export function unwatched<T>(work: () => T): T {
  return origin.run(undefined, work);
}

export class BackgroundWork {
  private readonly open = new Map<number, Task>();

  constructor(private readonly patience: Patience) {}

  /** Counts all that `work` starts, directly or not, until `stop`. */
  watch<T>(work: () => T): T {
    watching.add(this);
    hook.enable();
    return origin.run(this, work);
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

  /** Resolves when they have ended or `isOver` holds. If they outlast the wait, it resolves with what is left, in words. */
  async wait(isOver: () => boolean): Promise<string | undefined> {
    const started = performance.now();
    for (let polls = 0; !isOver(); polls++) {
      const kinds = this.remaining();
      if (kinds.length === 0) break;
      if (kinds.every(({ patienceMs }) => performance.now() - started > patienceMs)) return inWords(kinds);
      if (COLLECT_AFTER_POLLS.includes(polls)) await this.patience.collectGarbage?.();
      await sleep(POLL_MS);
    }
    return undefined;
  }

  private kindOf(type: string, resource: object): Kind | undefined {
    const { finiteMs, openEndedMs, collectGarbage } = this.patience;
    if (type === "PROMISE" && !collectGarbage) return undefined;
    if (Reflect.get(resource, "_repeat")) return { name: "an interval", patienceMs: openEndedMs };
    if (FINITE[type]) return { name: FINITE[type], patienceMs: finiteMs };
    return OPEN_ENDED[type] ? { name: OPEN_ENDED[type], patienceMs: openEndedMs } : undefined;
  }

  private remaining(): Kind[] {
    const active = [...this.open.values()].filter(({ handle }) => !handle || handle.deref()?.hasRef());
    return active.map(({ kind }) => kind);
  }
}

function inWords(kinds: readonly Kind[]): string {
  return new Intl.ListFormat("en").format(new Set(kinds.map(({ name }) => name)));
}
