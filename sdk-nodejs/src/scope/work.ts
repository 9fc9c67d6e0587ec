import type { Origin } from "../output/state.js";
import type { Resource } from "../resource/resource.js";

/** Something that the engine must hear of before the run may end. */
export class Task {
  /** What it is held up by now, for the message about a stalled run. */
  waitingFor: string = "its turn";
  waitingOn: Origin = undefined;

  constructor(
    readonly label: string,
    /** Made where the user's code started the task. */
    readonly site?: Error,
    /** The resource whose outputs wait for this task. */
    readonly resource?: Resource,
  ) {}

  waitFor(what: string, origin?: Origin): void {
    this.waitingFor = what;
    this.waitingOn = origin;
  }
}

/** Counts what a run still has to do. */
export class Work {
  readonly tasks = new Set<Task>();
  /** The user's promises that Outputs wait on. Held weakly: one that is collected can never settle. */
  readonly promises = new Set<WeakRef<object>>();
  /** Only a run that shares its process needs `promises`. Any other ends when the event loop does. */
  followsPromises = false;
  callsInFlight = 0;
  /** Grows with every step, so that a watcher can tell when nothing moves. */
  progress = 0;
  onBusy: (() => void) | undefined;
  private waiters: (() => void)[] = [];

  begin(task: Task): Task {
    this.progress++;
    this.tasks.add(task);
    if (this.tasks.size === 1) this.onBusy?.();
    return task;
  }

  end(task: Task): void {
    this.progress++;
    this.tasks.delete(task);
    this.wakeIfIdle();
  }

  get isIdle(): boolean {
    return this.tasks.size === 0 && this.promises.size === 0;
  }

  /** Resolves when nothing is pending, though what was just finished may start more. */
  idle(): Promise<void> {
    return this.isIdle ? Promise.resolve() : new Promise((resolve) => this.waiters.push(resolve));
  }

  wakeIfIdle(): void {
    if (this.isIdle) this.waiters.splice(0).forEach((wake) => wake());
  }

  async during<T>(task: Task, work: (task: Task) => Promise<T>): Promise<T> {
    try {
      return await work(this.begin(task));
    } finally {
      this.end(task);
    }
  }

  /** The same promise. The run waits for it, since what follows it may register resources. */
  follow<T>(thenable: PromiseLike<T>): Promise<T> {
    const promise = Promise.resolve(thenable);
    if (!this.followsPromises) return promise;
    const reference = new WeakRef(promise);
    const forget = this.forgetter(reference);
    this.promises.add(reference);
    promise.then(forget, forget);
    return promise;
  }

  private forgetter(reference: WeakRef<object>): () => void {
    return () => {
      this.progress++;
      this.promises.delete(reference);
      this.wakeIfIdle();
    };
  }
}
