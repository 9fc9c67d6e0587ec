/** Unwinds work that cannot go on. Its cause, if it has one, has been reported. */
export class Halt extends Error {
  constructor() {
    super("The deployment is stopping.");
  }
}

/** The run stopped before the work began, so that nothing is wrong with the work itself. */
export class NotBegun extends Halt {}

export interface Deferred<T = void> {
  readonly promise: Promise<T>;
  readonly resolve: (value: T) => void;
}

export function deferred<T = void>(): Deferred<T> {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

/** Counts tasks that are under way. */
export class Activity {
  #count = 0;
  #idle: Deferred | undefined;

  get isBusy(): boolean {
    return this.#count > 0;
  }

  async track<T>(task: () => Promise<T>): Promise<T> {
    this.#count++;
    try {
      return await task();
    } finally {
      if (--this.#count === 0) {
        this.#idle?.resolve();
        this.#idle = undefined;
      }
    }
  }

  async idle(): Promise<void> {
    while (this.#count > 0) {
      await (this.#idle ??= deferred()).promise;
    }
  }
}

/** Whether a run goes on. Stopping lets the steps in flight finish; killing does not wait for them. */
export class Control {
  failed = false;
  cancelled = false;
  stopped = false;
  killed = false;
  /** The first error that is a bug of ours. It is thrown once the state is safe. */
  bug: unknown;
  readonly steps = new Activity();
  readonly #stop = deferred();
  readonly #cancel = deferred();
  readonly #kill = deferred();
  readonly whenStopped: Promise<void> = this.#stop.promise;
  readonly whenCancelled: Promise<void> = this.#cancel.promise;
  readonly whenKilled: Promise<void> = this.#kill.promise;

  stop(): void {
    this.stopped = true;
    this.#stop.resolve();
  }

  cancel(): void {
    this.cancelled = true;
    this.#cancel.resolve();
    this.stop();
  }

  kill(): void {
    this.killed = true;
    this.cancel();
    this.#kill.resolve();
  }

  throwIfStopped(): void {
    if (this.stopped) throw new NotBegun();
  }
}
