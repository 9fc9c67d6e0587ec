import { packageOfType } from "@purlin/protocol/urn";
import { isUserError, messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { ProgramContext, ProgramOutcome, ProgramRunner } from "../options.js";
import { isDynamicPackage } from "../providers/settings.js";
import type { Control } from "../run/control.js";
import type { ProgramStatus } from "../run/program-status.js";
import type { Reporter } from "../run/reporter.js";
import type { Run } from "../run/run.js";
import { registerOutputs } from "../steps/outputs.js";
import type { Monitor } from "./service.js";
import { MonitorContext } from "./context.js";

interface Surroundings {
  readonly monitor: Monitor;
  readonly control: Control;
  readonly reporter: Reporter;
  readonly status: ProgramStatus;
}

/** The user's program, from its start to its exit. */
export class Program {
  readonly #monitor: Monitor;
  readonly #address: string;
  readonly #control: Control;
  readonly #reporter: Reporter;
  readonly #abort = new AbortController();
  readonly #exit: Promise<void>;
  #context: MonitorContext | undefined;

  constructor(
    runner: ProgramRunner,
    given: Omit<ProgramContext, "signal" | "onOutput" | "mask" | "doubt" | "holdDeletes">,
    { monitor, control, reporter, status }: Surroundings,
  ) {
    this.#monitor = monitor;
    this.#address = given.monitorAddress;
    this.#control = control;
    this.#reporter = reporter;
    const print = reporter.outputSink("program");
    const onOutput: typeof print = (stream, text) => {
      if (!this.aborted) print(stream, text);
    };
    const doubt = (reason: UserError): void => status.noteDoubt(reason);
    const holdDeletes = (wait: () => Promise<void>): void => status.expectLastWord(wait);
    const mask = (text: string): string => reporter.masker.mask(text);
    this.#exit = this.#watch(() =>
      runner({ ...given, onOutput, mask, doubt, holdDeletes, signal: this.#abort.signal }),
    );
  }

  /** What it says after this is only the noise of being ended. */
  get aborted(): boolean {
    return this.#abort.signal.aborted;
  }

  /** Serves the program. Resolves when it has ended well and its registrations are done, and otherwise rejects. */
  async serve(run: Run): Promise<void> {
    const { whenStopped } = this.#control;
    this.#context = new MonitorContext(run, this.#address);
    this.#monitor.open(this.#context);
    await Promise.race([this.#exit, this.#monitor.whenProgramDone, whenStopped]);
    await Promise.race([this.#monitor.requests.idle(), whenStopped]);
    // A program can still fail after it has said that it is done, as when it finds a promise that never settled.
    if (!this.#control.stopped && !deletesNeedProgram(run)) {
      this.#context.callbacks.close();
      this.#monitor.dismissProgram();
      await Promise.race([this.#exit, whenStopped]);
    }
    // From here on a registration stops the run. Those that came on the program's way out are seen through.
    run.program.end();
    await Promise.race([this.#monitor.requests.idle(), whenStopped]);
    this.#control.throwIfStopped();
    run.program.seal();
  }

  /** Lets a program that is done exit by itself, and ends any other. */
  async end(): Promise<void> {
    const control = this.#control;
    if (!this.#monitor.programWaits || control.cancelled) this.#abort.abort();
    this.#context?.callbacks.close();
    this.#monitor.close();
    await Promise.race([this.#exit, control.whenCancelled]);
    this.#abort.abort();
    await Promise.race([this.#exit, control.whenKilled]);
  }

  async saveStackOutputs(): Promise<void> {
    const { run, stackOutputs } = this.#context ?? {};
    if (run?.options.kind === "update" && stackOutputs)
      await registerOutputs(run, stackOutputs.urn, stackOutputs.outputs);
  }

  async #watch(start: () => Promise<ProgramOutcome>): Promise<void> {
    let failure: UserError | undefined;
    try {
      const outcome = await start();
      if (outcome.ok) return;
      // With no message, it has told its own error.
      const told = outcome.message === undefined && this.#reporter.errors.length > 0;
      if (!told) failure = new UserError(outcome.message ?? "The program failed.", { code: "program/failed" });
    } catch (cause) {
      failure = isUserError(cause) ? cause : new UserError(messageOf(cause), { code: "program/failed", cause });
    }
    // Ctrl-C reaches the program too, and its death is then no news.
    if (this.aborted || this.#control.cancelled) return;
    if (failure) this.#reporter.fail(failure);
    this.#control.failed = true;
    this.#control.stop();
  }
}

/** Hooks and dynamic providers live in the program's process. */
function deletesNeedProgram({ hooks, ledger }: Run): boolean {
  return hooks.any || ledger.graph.entries.some(({ base }) => isDynamicPackage(packageOfType(base.type)));
}
