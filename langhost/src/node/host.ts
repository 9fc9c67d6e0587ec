import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isUserError, requirePackageFiles } from "@purlin/support";
import { folderIdentity } from "@purlin/support/files";
import type { ProgramAccess } from "../dynamic/lookup.js";
import { isTypeScript } from "../loader/source-tree.js";
import { locateProgram, type ProgramLocation } from "../location.js";
import { enterPlugAndPlay, plugAndPlayArguments, pnpRoot } from "../plug-and-play.js";
import type { ProgramSetup, RunRequest } from "../runner/messages.js";
import type { EngineLink, LanguageHost, OutputSink, ProgramContext, ProgramOutcome, ProgramSpec } from "../types.js";
import type { PrepareOptions, RequiredPlugin, RunningProvider, SavedStack } from "../types.js";
import { staleOutputDoubt, twoEntriesDoubt } from "./doubts.js";
import { findEntry, hiddenSource } from "./entry.js";
import { nodeArguments, readNodeOptions, wantsTypeCheck, type NodeOptions } from "./options.js";
import { ProgramProcess } from "./process.js";
import { chooseSdk, requireHostable } from "./sdk.js";

const PRELOADS = /(^|\s)(-r\s|--(require|import|(experimental-)?loader)\b)/;

function requestFor(context: ProgramContext): RunRequest {
  const { project, stack, organization, monitorAddress, engineAddress, dryRun, parallel } = context;
  const config = { values: context.config.values, secretKeys: context.config.secretKeys };
  return { project, stack, organization, monitorAddress, engineAddress, dryRun, parallel, config };
}

/** Hosts a JavaScript or TypeScript program. */
export class NodeHost implements LanguageHost {
  readonly programDir: string;
  private readonly location: ProgramLocation;
  private readonly options: NodeOptions;
  private readonly processes = new Set<ProgramProcess>();
  private readonly closing = new AbortController();
  private spare: { readonly program: ProgramProcess; readonly bootedFor: unknown } | undefined;
  private live: ProgramProcess | undefined;
  private isRunning = false;
  private dynamicProviders = 0;
  private typeCheck: Promise<void> | undefined;

  constructor(private readonly spec: ProgramSpec) {
    this.options = readNodeOptions(spec.options);
    this.location = locateProgram(spec);
    this.programDir = this.location.programDir;
    enterPlugAndPlay(this.programDir);
  }

  prepare({ filesMayChange }: PrepareOptions = {}): void {
    if (filesMayChange && this.bootsWithUsersFiles()) return;
    try {
      this.spareFor(this.setupWithEntry(), filesMayChange);
    } catch (error) {
      // `run` meets the same mistake, and reports it.
      if (!isUserError(error)) throw error;
    }
  }

  check(): Promise<void> {
    if (!this.typeCheck) {
      this.typeCheck = this.checkTypes();
      // The engine takes the promise later, and a rejection before then is not unhandled.
      this.typeCheck.catch(() => {});
    }
    return this.typeCheck;
  }

  readonly run = async (context: ProgramContext): Promise<ProgramOutcome> => {
    let setup: ProgramSetup & { entry: string };
    try {
      setup = this.setupWithEntry();
    } catch (error) {
      if (!isUserError(error)) throw error;
      return { ok: false, message: (await this.passedTypeCheck()) ? error.message : undefined };
    }
    this.doubtHiddenSource(setup, context);
    const program = this.spareFor(setup);
    this.spare = undefined;
    this.live = program;
    this.isRunning = true;

    let onAbort!: () => void;
    const aborted = new Promise<ProgramOutcome>((resolveAborted) => {
      onAbort = (): void => {
        resolveAborted({ ok: false });
        // Dynamic providers may have work in flight. The process then ends when they are stopped.
        if (this.dynamicProviders === 0) void program.stop(0);
      };
    });
    context.signal.addEventListener("abort", onAbort);
    try {
      if (context.signal.aborted) onAbort();
      const finished = program.run(requestFor(context), context.onOutput, {
        passedTypeCheck: () => this.passedTypeCheck(),
        ranStaleOutput: (stale) => context.doubt(staleOutputDoubt(setup.projectDir, stale)),
      });
      return await Promise.race([aborted, finished]);
    } finally {
      this.isRunning = false;
      context.signal.removeEventListener("abort", onAbort);
    }
  };

  async requiredPlugins(): Promise<RequiredPlugin[]> {
    return (await import("./packages.js")).requiredPlugins(this.programDir);
  }

  async installDependencies(onOutput: OutputSink): Promise<void> {
    await (await import("./install.js")).installPackages(this.programDir, this.options, this.spec.env, onOutput);
  }

  async launchDynamicProvider(stack: SavedStack, engine: EngineLink): Promise<RunningProvider> {
    const { launchDynamicProvider } = await import("../dynamic/provider.js");
    const provider = launchDynamicProvider(await this.dynamicAccess(), stack, engine);
    this.dynamicProviders++;
    let stopped: Promise<void> | undefined;
    const stop = async (): Promise<void> => {
      await provider.stop();
      if (--this.dynamicProviders > 0 || this.isRunning) return;
      const program = this.live;
      this.live = undefined;
      await program?.stop(0);
    };
    return { client: provider.client, stop: () => (stopped ??= stop()) };
  }

  async dynamicAccess(): Promise<ProgramAccess> {
    const { processAccess } = await import("../dynamic/process-access.js");
    return processAccess({
      setup: this.setup(),
      findEntry: () => this.setupWithEntry().entry,
      start: (setup) => this.start(setup),
      live: () => (this.live?.hasExited ? undefined : this.live),
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([...this.processes].map((program) => program.stop(0)));
    await this.typeCheck?.catch(() => {});
  }

  private setup(): ProgramSetup {
    const { projectDir, programDir } = this.location;
    const { sdk, typescript, tsconfig } = this.options;
    requirePackageFiles("Running a program from its folder", programDir);
    return {
      projectDir,
      programDir,
      sdk: requireHostable(chooseSdk(programDir, sdk)),
      transform: typescript !== false,
      tsconfig: tsconfig && resolve(programDir, tsconfig),
    };
  }

  private setupWithEntry(): ProgramSetup & { entry: string } {
    const setup = this.setup();
    return { ...setup, entry: findEntry(this.programDir, this.location.entryPoint, setup.transform) };
  }

  /** Node's options can load code or settings, or open a debugger's port that the run before still has. */
  private bootsWithUsersFiles(): boolean {
    const loadsCode = PRELOADS.test(this.spec.env["NODE_OPTIONS"] ?? "");
    return loadsCode || Boolean(this.options.nodeargs) || pnpRoot(this.programDir) !== undefined;
  }

  /** One that booted before the entry, the SDK or the folder itself changed is of no use. */
  private spareFor(setup: ProgramSetup, filesMayChange?: boolean): ProgramProcess {
    const { spare } = this;
    const bootedFor = [setup, folderIdentity(setup.programDir)];
    if (spare && !spare.program.hasExited && isDeepStrictEqual(spare.bootedFor, bootedFor)) return spare.program;
    void spare?.program.stop(0);
    this.spare = { program: this.start({ ...setup, filesMayChange }), bootedFor };
    return this.spare.program;
  }

  private start(setup: ProgramSetup): ProgramProcess {
    const { env } = this.spec;
    const forYarn = plugAndPlayArguments(this.programDir, env["NODE_OPTIONS"]);
    const program = new ProgramProcess(setup, { nodeArguments: [...forYarn, ...nodeArguments(this.options)], env });
    this.processes.add(program);
    return program;
  }

  private async checkTypes(): Promise<void> {
    if (!wantsTypeCheck(this.options)) return;
    const setup = this.setupWithEntry();
    if (!isTypeScript(setup.entry)) return;
    const { checkTypes } = await import("../typecheck/index.js");
    await checkTypes(setup, this.spec.env, this.closing.signal);
  }

  private async passedTypeCheck(): Promise<boolean> {
    try {
      await this.typeCheck;
      return true;
    } catch {
      return false;
    }
  }

  private doubtHiddenSource({ entry, transform }: ProgramSetup & { entry: string }, { doubt }: ProgramContext): void {
    const source = transform && hiddenSource(entry, this.programDir, this.location.entryPoint);
    if (source) doubt(twoEntriesDoubt(this.location.projectDir, entry, source));
  }
}
