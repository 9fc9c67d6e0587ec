import pLimit from "p-limit";

/** Runs at most so many tasks at once, first come first served, each in the async context of its caller. */
export class Limiter {
  readonly run: <T>(task: () => Promise<T>) => Promise<T>;

  constructor(limit: number) {
    this.run = pLimit(limit);
  }
}
