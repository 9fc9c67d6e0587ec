// One run of the user's code, from its first line until all that it started has settled.
import { clearInterval, setImmediate, setInterval } from "node:timers";
import { joinPublishedSdk } from "../interop/published-sdk.js";
import { sendLog } from "../log/send.js";
import { attachScope } from "../scope/current.js";
import { errorOf, isReported } from "../scope/failures.js";
import { Scope, type Endpoints } from "../scope/scope.js";
import { CONFIG_KEY, createStore, SECRET_KEYS_KEY, setGlobalStore } from "../scope/store.js";
import { listenToProcess } from "./process-events.js";
import type { RunOutcome, RunSettings } from "./settings.js";
import { allPromisesAreDead, cycleError, describeWaits, stallError } from "./stalls.js";

export interface RunOptions extends Omit<RunSettings, "monitor"> {
  readonly monitor: Endpoints["monitor"];
  readonly isMocked?: boolean;
  readonly onError?: (error: unknown, scope: Scope) => void;
}

const TICK_MS = 250;
const FIRST_SEARCH_TICKS = 4;
/** After this long with nothing moving, the run says what it waits for. */
const PATIENCE_TICKS = 128;

function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

function openScope(options: RunOptions): Scope {
  const { project, stack, organization = "organization", rootDirectory, dryRun, parallel, monitor, engine } = options;
  const store = createStore(
    { project, stack, organization, rootDirectory, dryRun, parallel },
    {
      [CONFIG_KEY]: JSON.stringify(options.config ?? {}),
      [SECRET_KEYS_KEY]: JSON.stringify(options.configSecretKeys ?? []),
    },
  );
  if (options.ownsProcess) setGlobalStore(store);
  const scope = attachScope(new Scope(store, { monitor, engine }));
  scope.isMocked = options.isMocked ?? false;
  scope.work.followsPromises = !options.ownsProcess;
  joinPublishedSdk(scope, engine);
  return scope;
}

export class Execution<T> {
  readonly scope: Scope;
  private readonly errors: unknown[] = [];
  private hasFailed = false;
  private hasReturned = false;
  private awaitsLooseEnds = false;
  private value: T | undefined;
  private finish: () => void = () => {};
  private progressSeen = -1;
  private quietTicks = 0;
  private progressWhenDrained = -1;

  constructor(private readonly options: RunOptions) {
    this.scope = openScope(options);
    this.scope.failures.onError = (error) => this.record(error);
  }

  private record(error: unknown): void {
    this.hasFailed = true;
    if (isReported(error)) return;
    this.errors.push(error);
    this.options.onError?.(error, this.scope);
  }

  /** Runs `main`, waits for its work, and then calls `afterwards` while uncaught errors still count. */
  async execute(
    main: () => T | Promise<T>,
    afterwards?: (succeeded: boolean) => Promise<void>,
  ): Promise<RunOutcome<T>> {
    const { scope, options } = this;
    const finished = new Promise<void>((resolve) => (this.finish = resolve));
    const abort = (): void => this.abort();
    const stopListening = listenToProcess(scope, { onDrained: () => this.onDrained() });
    const watchdog = setInterval(() => {
      void this.tick();
      if (this.quietTicks > FIRST_SEARCH_TICKS) watchdog.unref();
    }, TICK_MS);
    // A shared process is held until the first search for a stall, or `node:test` would cancel the test unexplained.
    if (options.ownsProcess) watchdog.unref();
    options.signal?.addEventListener("abort", abort);
    if (options.signal?.aborted) abort();
    else this.start(main);
    await finished;
    clearInterval(watchdog);
    options.signal?.removeEventListener("abort", abort);
    await scope.lastLog;
    await afterwards?.(this.succeeded);
    await scope.lastLog;
    stopListening();
    return { succeeded: this.succeeded, errors: this.errors, value: this.value };
  }

  private get succeeded(): boolean {
    return !this.hasFailed && this.scope.store.logErrorCount === 0;
  }

  private start(main: () => T | Promise<T>): void {
    const { scope } = this;
    const running = scope.enter(async () => main());
    const returned = running.then(
      (value) => void (this.value = value),
      (thrown: unknown) => scope.fail(errorOf(thrown)),
    );
    void returned.then(() => {
      this.hasReturned = true;
      return this.finishWhenIdle();
    });
  }

  /** A run that owns its process also waits for timers and the like, unless it has failed already. */
  private async finishWhenIdle(): Promise<void> {
    const { work, store } = this.scope;
    let before: readonly [progress: number, calls: Promise<unknown>];
    const hasMoved = (): boolean => !work.isIdle || work.progress !== before[0] || store.settings.rpcDone !== before[1];
    do {
      await work.idle();
      before = [work.progress, store.settings.rpcDone];
      await before[1];
      // One turn lets chains of Outputs run out, and one more lets their failures count as unhandled.
      await nextTurn();
      await nextTurn();
      this.awaitsLooseEnds = true;
      await this.options.awaitLooseEnds?.(() => this.hasFailed || hasMoved());
      this.awaitsLooseEnds = false;
    } while (hasMoved());
    if (!this.options.ownsProcess || this.hasFailed) this.finish();
  }

  private abort(): void {
    this.hasFailed = true;
    this.finish();
  }

  /** Nothing can make progress any more. */
  private conclude(): void {
    const { work, store } = this.scope;
    const isStuck = work.tasks.size > 0 || !this.hasReturned || store.pendingResourceRegistrations?.size;
    if (isStuck && !this.hasFailed) this.scope.fail(stallError(work));
    this.finish();
  }

  /** Other listeners may start more work at this point, so the loop must run dry twice with nothing new. */
  private onDrained(): void {
    const { progress } = this.scope.work;
    if (progress === this.progressWhenDrained) return this.conclude();
    this.progressWhenDrained = progress;
    setImmediate(() => {});
  }

  private async tick(): Promise<void> {
    const { work } = this.scope;
    const isQuiet = (): boolean =>
      work.progress === this.progressSeen && work.callsInFlight === 0 && !this.awaitsLooseEnds;
    this.quietTicks = isQuiet() ? this.quietTicks + 1 : 0;
    this.progressSeen = work.progress;
    // Checks grow rarer as the wait goes on: after 1, 2, 4, 8 and so on ticks.
    const ticks = this.quietTicks;
    if (ticks === 0 || (ticks & (ticks - 1)) !== 0) return;
    const cycle = cycleError(work);
    if (cycle) this.scope.fail(cycle);
    if (this.hasFailed) return this.finish();
    const wasIdle = work.isIdle;
    if (work.followsPromises && ticks >= FIRST_SEARCH_TICKS && (await allPromisesAreDead(work)) && isQuiet()) {
      // A run that only dead promises held ends as any other does, since a timer may yet declare a resource.
      return this.hasReturned && work.isIdle && !wasIdle ? work.wakeIfIdle() : this.conclude();
    }
    if (ticks === PATIENCE_TICKS && isQuiet()) this.losePatience();
  }

  private losePatience(): void {
    const { work } = this.scope;
    if (work.tasks.size > 0) {
      const message = ["The program has been waiting for a while:", ...describeWaits(work)].join("\n");
      void sendLog(this.scope, { severity: "warning", message });
    } else if (this.hasReturned && work.followsPromises && this.options.dryRun) {
      // A promise that waits for an unknown value never settles in a preview.
      this.finish();
    }
  }
}
