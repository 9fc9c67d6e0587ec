interface Waiter {
  readonly start: () => void;
  next?: Waiter;
}

/** Runs at most so many tasks at once, first come first served. */
export class Limiter {
  #free: number;
  // A linked list, because shifting a long array is slow.
  #first: Waiter | undefined;
  #last: Waiter | undefined;

  constructor(limit: number) {
    this.#free = limit;
  }

  async run<T>(task: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((start) => this.#enqueue({ start }));
    try {
      return await task();
    } finally {
      this.#release();
    }
  }

  #enqueue(waiter: Waiter): void {
    if (this.#last) this.#last.next = waiter;
    else this.#first = waiter;
    this.#last = waiter;
  }

  #release(): void {
    const waiter = this.#first;
    if (!waiter) {
      this.#free++;
      return;
    }
    this.#first = waiter.next;
    if (!this.#first) this.#last = undefined;
    waiter.start();
  }
}
