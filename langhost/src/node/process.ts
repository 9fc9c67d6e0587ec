import type { Socket } from "node:net";
import { packagePath } from "@purlin/support";
import { describeExit, spawnSupervised } from "@purlin/support/processes";
import type { Environment, ProcessExit, SupervisedProcess } from "@purlin/support/processes";
import { forwardOutput } from "../commands.js";
import type { ProviderSite } from "../dynamic/site.js";
import { UserError } from "../error-codes.js";
import { Channel, ChannelClosedError } from "../runner/channel.js";
import { CHANNEL_FD } from "../runner/messages.js";
import type { HostCalls, ProgramCalls, ProgramEnd, ProgramSetup, RunRequest } from "../runner/messages.js";
import type { OutputSink, OutputStream, ProgramOutcome } from "../types.js";

export interface NodeLaunch {
  readonly nodeArguments: readonly string[];
  readonly env: Environment;
}

/** What a program asks and tells while it runs. */
type RunListener = Omit<HostCalls, "finish">;

const NO_LISTENER: RunListener = { passedTypeCheck: () => Promise.resolve(true), ranStaleOutput: () => {} };

const OUT_OF_MEMORY_FIX =
  "If it ran out of memory, raise the limit with the runtime option `nodeargs: --max-old-space-size=8192`.";

function describeEarlyExit(exit: ProcessExit): string {
  if (exit.code === 0) return "The program exited before it had finished.\nRemove its call of process.exit().";
  const message = `The program ${describeExit(exit)}.`;
  return exit.signal === "SIGABRT" || exit.code === 134 ? `${message}\n${OUT_OF_MEMORY_FIX}` : message;
}

/** A process that boots at once, runs one program when told to, and then may serve its dynamic providers. */
export class ProgramProcess implements ProviderSite {
  private readonly process: SupervisedProcess;
  private readonly channel: Channel<ProgramCalls>;
  private readonly earlyOutput: [OutputStream, string][] = [];
  private onOutput: OutputSink = (stream, text) => void this.earlyOutput.push([stream, text]);
  private listener: RunListener = NO_LISTENER;
  private readonly booted: Promise<void>;
  private readonly end: Promise<ProgramEnd | undefined>;
  hasExited = false;

  constructor(setup: ProgramSetup, { nodeArguments, env }: NodeLaunch) {
    const args = [...nodeArguments, packagePath("dist/langhost/src/cmd/program.js")];
    const stdio = ["ignore", "pipe", "pipe", "pipe"] as const;
    this.process = spawnSupervised(process.execPath, args, { cwd: setup.programDir, env, stdio: [...stdio] });
    const { child, exited } = this.process;
    forwardOutput(child, (stream, text) => this.onOutput(stream, text));
    let finish!: (end: ProgramEnd | undefined) => void;
    this.end = new Promise((resolve) => (finish = resolve));
    void exited.then(() => {
      this.hasExited = true;
      finish(undefined);
    });
    const handlers: HostCalls = {
      finish,
      passedTypeCheck: (nothing) => this.listener.passedTypeCheck(nothing),
      ranStaleOutput: (stale) => this.listener.ranStaleOutput(stale),
    };
    this.channel = new Channel(child.stdio[CHANNEL_FD] as Socket, handlers);
    this.booted = this.channel.call("boot", setup);
    this.booted.catch(() => {});
  }

  async run(request: RunRequest, onOutput: OutputSink, listener: RunListener = NO_LISTENER): Promise<ProgramOutcome> {
    this.onOutput = onOutput;
    for (const [stream, text] of this.earlyOutput.splice(0)) onOutput(stream, text);
    this.listener = listener;
    try {
      await this.booted;
      await this.channel.call("run", request);
    } catch (error) {
      if (!(error instanceof ChannelClosedError)) throw error;
    }
    const end = await this.end;
    if (end?.isServing) return { ok: end.succeeded };
    const exit = await this.process.exited;
    if (end && !end.succeeded) return { ok: false };
    return end && exit.code === 0 ? { ok: true } : { ok: false, message: describeEarlyExit(exit) };
  }

  describe: ProviderSite["describe"] = (key) => this.channel.call("describe", key).catch(() => undefined);
  storeProgram: ProviderSite["storeProgram"] = (nothing) => this.explain(this.channel.call("storeProgram", nothing));
  invoke: ProviderSite["invoke"] = (call) => this.explain(this.channel.call("invoke", call));

  async stop(graceMs?: number): Promise<void> {
    await this.process.stop(graceMs);
  }

  private async explain<T>(call: Promise<T>): Promise<T> {
    try {
      return await call;
    } catch (error) {
      if (!(error instanceof ChannelClosedError)) throw error;
      const exit = await this.process.stop();
      // By this code the engine knows that the outcome of the call is unknown.
      throw new UserError(`The process of the dynamic provider ${describeExit(exit)}.`, { code: "plugin/crashed" });
    }
  }
}
