// Runs tasks side by side, each after those that it waits for. A task may find more to wait for as it runs.
import type { Edges } from "./edges.js";

export class Schedule<Task> {
  readonly #waiting: Set<Task>;
  readonly #running = new Set<Task>();
  /** How many waits each running task has open. */
  readonly #blocked = new Map<Task, number>();
  /** Those that a running task waits for. */
  readonly #wanted = new Set<Task>();
  readonly #ends = new Map<Task, { readonly promise: Promise<void>; readonly resolve: () => void }>();

  /** `waitsFor` has no cycle, and `perform` never rejects. A task that is not among `tasks` counts as done. */
  constructor(
    tasks: readonly Task[],
    private readonly waitsFor: Edges<Task>,
    private readonly limit: number,
    private readonly perform: (task: Task) => Promise<void>,
  ) {
    this.#waiting = new Set(tasks);
    for (const task of tasks) {
      let resolve!: () => void;
      const promise = new Promise<void>((given) => (resolve = given));
      this.#ends.set(task, { promise, resolve });
    }
  }

  async run(): Promise<void> {
    this.#startWhatCan();
    await Promise.all([...this.#ends.values()].map(({ promise }) => promise));
  }

  /** For a running task. Resolves when `other` is done. The caller has made sure that this closes no cycle. */
  async wait(task: Task, other: Task): Promise<void> {
    this.waitsFor.add(task, other);
    if (this.#isDone(other)) return;
    this.#blocked.set(task, (this.#blocked.get(task) ?? 0) + 1);
    this.#want(other);
    this.#startWhatCan();
    await this.#ends.get(other)!.promise;
    this.#blocked.set(task, this.#blocked.get(task)! - 1);
  }

  #isDone(task: Task): boolean {
    return !this.#waiting.has(task) && !this.#running.has(task);
  }

  #want(task: Task): void {
    if (this.#wanted.has(task)) return;
    this.#wanted.add(task);
    for (const earlier of this.waitsFor.from(task)) this.#want(earlier);
  }

  /** A task that waits still holds its memory, so it gives up its place only to one that is waited for. */
  #startWhatCan(): void {
    const ready = [...this.#waiting].filter((task) =>
      this.waitsFor.from(task).every((earlier) => this.#isDone(earlier)),
    );
    const countBusy = (): number => [...this.#running].filter((task) => !this.#blocked.get(task)).length;
    for (const task of ready) if (this.#wanted.has(task) && countBusy() < this.limit) this.#start(task);
    for (const task of ready) if (this.#waiting.has(task) && this.#running.size < this.limit) this.#start(task);
  }

  #start(task: Task): void {
    this.#waiting.delete(task);
    this.#running.add(task);
    const end = (): void => {
      this.#running.delete(task);
      this.#ends.get(task)!.resolve();
      this.#startWhatCan();
    };
    void Promise.resolve(task).then(this.perform).then(end);
  }
}
