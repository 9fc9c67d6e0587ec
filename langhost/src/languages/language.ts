import { isUserError } from "@purlin/support";
import { describeExit, type ProcessExit } from "@purlin/support/processes";
import { locateProgram, type ProgramLocation } from "../location.js";
import { ALREADY_REPORTED } from "../runner/messages.js";
import type { EngineLink, LanguageHost, OutputSink, ProgramContext, ProgramOutcome, ProgramSpec } from "../types.js";
import type { RequiredPlugin, RunningProvider, SavedStack } from "../types.js";

/** `hasFinished` is whether the program was seen to reach its end, without which exit code 0 proves nothing. */
export function outcomeOf(exit: ProcessExit, hasFinished: boolean): ProgramOutcome {
  if (exit.code === ALREADY_REPORTED) return { ok: false };
  if (exit.code !== 0) return { ok: false, message: `The program ${describeExit(exit)}.` };
  return hasFinished ? { ok: true } : { ok: false, message: "The program exited before it had finished." };
}

/** What the hosts of other languages share. */
export abstract class OtherLanguageHost implements LanguageHost {
  readonly programDir: string;
  protected readonly location: ProgramLocation;
  private readonly closing = new AbortController();
  private readonly work = new Set<Promise<unknown>>();
  private checked: Promise<void> | undefined;
  private nodeHost: LanguageHost | undefined;

  constructor(protected readonly spec: ProgramSpec) {
    this.location = locateProgram(spec);
    this.programDir = this.location.programDir;
  }

  protected abstract checkProgram(signal: AbortSignal): Promise<void>;
  protected abstract runProgram(context: ProgramContext): Promise<ProgramOutcome>;
  abstract requiredPlugins(): Promise<RequiredPlugin[]>;
  abstract installDependencies(onOutput: OutputSink): Promise<void>;

  prepare(): void {}

  check(): Promise<void> {
    this.checked ??= this.untilClosed((signal) => this.checkProgram(signal));
    return this.checked;
  }

  readonly run = async (context: ProgramContext): Promise<ProgramOutcome> => {
    // Whoever asked for the check reports its failure.
    const isReportedElsewhere = this.checked !== undefined;
    try {
      await this.check();
    } catch (error) {
      if (!isUserError(error)) throw error;
      return { ok: false, message: isReportedElsewhere ? undefined : error.message };
    }
    return this.untilClosed((closed) =>
      this.runProgram({ ...context, signal: AbortSignal.any([closed, context.signal]) }),
    );
  };

  /** The stack may hold dynamic resources from a Node program, which carry their own code. */
  async launchDynamicProvider(stack: SavedStack, engine: EngineLink): Promise<RunningProvider> {
    const { NodeHost } = await import("../node/host.js");
    this.nodeHost ??= new NodeHost({ ...this.spec, options: {} });
    return this.nodeHost.launchDynamicProvider(stack, engine);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([...this.work, this.nodeHost?.close()]);
  }

  /** Work that `close` stops and waits for. */
  protected untilClosed<T>(start: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const running = start(this.closing.signal);
    this.work.add(running);
    const forget = (): boolean => this.work.delete(running);
    running.then(forget, forget);
    return running;
  }
}
