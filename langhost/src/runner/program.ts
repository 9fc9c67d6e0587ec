// The life of a program's process under our host: boot, wait for the engine, run, then exit or serve.
import { Socket } from "node:net";
import { LiveProviders } from "../dynamic/live.js";
import { installLoader, type Loader } from "../loader/index.js";
import { OutputChecker } from "../loader/stale-output.js";
import { Channel } from "./channel.js";
import { describeThrown } from "./describe-thrown.js";
import { clearRunEnvironment, runEnvironment } from "./environment.js";
import { ALREADY_REPORTED, CHANNEL_FD } from "./messages.js";
import type { HostCalls, ProgramCalls, ProgramSetup, RunRequest } from "./messages.js";
import { runOnPublished } from "./on-published.js";
import { exitAfterFlush, preloadSdk, runOnPurlin } from "./on-purlin.js";
import { stackOutputsOf } from "./stack-outputs.js";

class ProgramRunner implements ProgramCalls {
  private readonly channel = new Channel<HostCalls>(new Socket({ fd: CHANNEL_FD }), this);
  private outputs!: OutputChecker;
  private setup!: ProgramSetup;
  private loader!: Loader;
  private providers!: LiveProviders;

  describe: ProgramCalls["describe"] = (key) => this.providers.describe(key);
  storeProgram: ProgramCalls["storeProgram"] = () => this.providers.storeProgram();
  invoke: ProgramCalls["invoke"] = (call) => this.providers.invoke(call);

  boot(setup: ProgramSetup): void {
    const sdkRoot = setup.sdk.kind === "purlin" ? setup.sdk.root : undefined;
    this.setup = setup;
    this.loader = installLoader({ ...setup, stored: new Map(setup.stored), sdkRoot });
    this.outputs = new OutputChecker(this.loader.tree);
    if (!setup.entry) return;
    if (sdkRoot) preloadSdk(sdkRoot);
    if (!setup.filesMayChange) this.loader.warmUp(setup.entry);
  }

  run(request: RunRequest): void {
    const { entry, sdk, projectDir } = this.setup;
    clearRunEnvironment();
    this.providers = new LiveProviders(request, { ...this.setup, tree: this.loader.tree });
    if (!entry) {
      Object.assign(process.env, runEnvironment(request, projectDir));
      this.serve(true);
      return;
    }
    this.channel.setBackground(true);
    const program = (): Promise<unknown> => this.loadProgram(entry);
    if (sdk.kind === "published") {
      runOnPublished(this.setup, request, program, (succeeded) => this.finish(succeeded, false));
      return;
    }
    void runOnPurlin(this.setup, request, program, this.providers).then((succeeded) => {
      if (request.isReplay || this.providers.hasAny) return this.serve(succeeded);
      this.finish(succeeded, false);
      return exitAfterFlush(succeeded);
    });
  }

  private async loadProgram(entry: string): Promise<unknown> {
    try {
      const { exports } = await this.loader.load(entry);
      this.tellOfStaleOutput(entry);
      return await stackOutputsOf(exports, this.loader.tree.isEsModule(entry));
    } catch (error) {
      if (await this.channel.call("passedTypeCheck", undefined)) throw error;
      // The compiler has reported the same mistake, or the one behind it.
      this.finish(false, false);
      return process.exit(ALREADY_REPORTED);
    }
  }

  /** Told before the first resource is registered, and again at the end for the files that were loaded later. */
  private tellOfStaleOutput(entry: string): void {
    const stale = this.outputs.staleAmongLoaded(entry);
    if (stale) this.channel.call("ranStaleOutput", stale).catch(() => {});
  }

  private finish(succeeded: boolean, isServing: boolean): void {
    if (succeeded && this.setup.entry) this.tellOfStaleOutput(this.setup.entry);
    this.channel.call("finish", { succeeded, isServing }).catch(() => {});
  }

  private serve(succeeded: boolean): void {
    // A stray error of one provider must not cut off the work of the others.
    const report = (error: unknown): void => console.error(describeThrown(error));
    for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, report);
    this.channel.setBackground(false);
    this.finish(succeeded && !process.exitCode, true);
  }
}

export function serveHost(): void {
  new ProgramRunner();
}
