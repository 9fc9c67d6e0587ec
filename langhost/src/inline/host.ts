import { Engine, ResourceMonitor } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { currentRun, runProgram, type RunSettings } from "@purlin/sdk-nodejs/host";
import { LiveProviders } from "../dynamic/live.js";
import type { ProgramAccess } from "../dynamic/lookup.js";
import { NodeHost } from "../node/host.js";
import { NODE_RUNTIMES } from "../types.js";
import type { EngineLink, LanguageHost, ProgramContext, ProgramOutcome, ProgramSpec } from "../types.js";
import type { RequiredPlugin, RunningProvider, SavedStack, StackIdentity } from "../types.js";
import { LooseEnds, outsideProgram } from "./loose-ends.js";
import { configMask, withMaskedPrinting } from "./printing.js";
import { graceForStrays, watchForStrays } from "./strays.js";

type Connection = Pick<RunSettings, "monitor" | "engine" | "dryRun" | "parallel" | "signal" | "awaitLooseEnds">;

/** Hosts a function in this process. */
export class InlineHost implements LanguageHost {
  readonly programDir: string;
  /** Runs what the state holds from other kinds of program: stored files and serialized closures. */
  private readonly processes: NodeHost;
  private live: LiveProviders | undefined;
  private stopWatching: (() => void) | undefined;
  private readonly graceForStrays = graceForStrays();

  constructor(
    private readonly program: () => unknown,
    private readonly spec: ProgramSpec,
  ) {
    this.processes = new NodeHost({ ...spec, options: NODE_RUNTIMES.includes(spec.runtime) ? spec.options : {} });
    this.programDir = this.processes.programDir;
  }

  prepare(): void {}

  async check(): Promise<void> {}

  readonly run = async (context: ProgramContext): Promise<ProgramOutcome> => {
    const { dryRun, parallel, signal } = context;
    const monitor = context.monitor ? outsideProgram(context.monitor) : context.monitorAddress;
    const engine = context.engine ? outsideProgram(context.engine) : context.engineAddress;
    const looseEnds = new LooseEnds();
    const awaitLooseEnds = async (isOver: () => boolean): Promise<void> => {
      const unfinished = await looseEnds.wait(isOver);
      if (unfinished) context.doubt(unfinished);
    };
    this.stopWatching = watchForStrays(context.doubt);
    context.holdDeletes?.(this.graceForStrays);
    this.live = new LiveProviders(context);
    try {
      const connection = { monitor, engine, dryRun, parallel, signal, awaitLooseEnds };
      return { ok: await this.runWith(this.live, context, connection, () => looseEnds.watch(this.program)) };
    } finally {
      looseEnds.stop();
    }
  };

  async requiredPlugins(): Promise<RequiredPlugin[]> {
    return [];
  }

  async installDependencies(): Promise<void> {}

  async launchDynamicProvider(stack: SavedStack, link: EngineLink): Promise<RunningProvider> {
    const { launchDynamicProvider } = await import("../dynamic/provider.js");
    const processAccess = await this.processes.dynamicAccess();
    const access: ProgramAccess = {
      ...processAccess,
      declaresProviders: true,
      live: () => this.live,
      replay: (replay, ...rest) => {
        const [replayed, , stored] = rest;
        if (stored) return processAccess.replay(replay, ...rest);
        const providers = new LiveProviders(replayed);
        const stopping = new AbortController();
        const clients = {
          monitor: localClient(ResourceMonitor, replay.monitor),
          engine: localClient(Engine, replay.engine),
        };
        const ran = this.runWith(providers, replayed, { ...clients, dryRun: true, signal: stopping.signal });
        return { site: ran.then(() => providers), stop: async () => stopping.abort() };
      },
    };
    return launchDynamicProvider(access, stack, link);
  }

  close(): Promise<void> {
    this.live = undefined;
    this.stopWatching?.();
    return this.processes.close();
  }

  private async runWith(
    providers: LiveProviders,
    identity: StackIdentity & Pick<ProgramContext, "mask">,
    connection: Connection,
    program: () => unknown = this.program,
  ): Promise<boolean> {
    const { project, stack, organization, config, mask = configMask(config) } = identity;
    const settings = { project, stack, organization, rootDirectory: this.spec.projectDir, ...connection };
    const outcome = await withMaskedPrinting(mask, () =>
      runProgram({ ...settings, config: config.values, configSecretKeys: config.secretKeys }, () => {
        providers.collectFrom(currentRun());
        return program();
      }),
    );
    return outcome.succeeded;
  }
}
