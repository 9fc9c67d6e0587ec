// A program behind the `LanguageRuntime` service: that of a plugin, or that of a tool which gave us `--client`.
import { Engine, LanguageRuntime, type ProgramInfoInit } from "@purlin/protocol/messages";
import {
  connect,
  implement,
  isRpcError,
  relayOnLoopback,
  RpcCode,
  serve,
  unlessUnimplemented,
} from "@purlin/protocol/rpc";
import type { Client } from "@purlin/protocol/rpc";
import { fromJson, type JsonValue, type PropertyMap } from "@purlin/protocol/values";
import { messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { OutputSink, ProgramContext, ProgramOutcome, ProgramSpec, RequiredPlugin } from "../types.js";
import { OtherLanguageHost } from "./language.js";
import { startLanguagePlugin } from "./plugin-process.js";

export type RemoteRuntime = { readonly file: string } | { readonly address: string } | { readonly missing: UserError };

type Runtime = Client<typeof LanguageRuntime>;
type Link = Pick<ProgramContext, "engineAddress" | "onOutput" | "signal">;

export class RemoteHost extends OtherLanguageHost {
  constructor(
    spec: ProgramSpec,
    private readonly runtime: RemoteRuntime,
  ) {
    super(spec);
  }

  protected async checkProgram(): Promise<void> {
    if ("missing" in this.runtime) throw this.runtime.missing;
  }

  /** The runtime may be .NET or Java, whose gRPC libraries cannot use the engine's private socket. */
  protected async runProgram(context: ProgramContext): Promise<ProgramOutcome> {
    const [monitor, engine] = await Promise.all([
      relayOnLoopback(context.monitorAddress),
      relayOnLoopback(context.engineAddress),
    ]);
    try {
      return await this.runAt({ ...context, monitorAddress: monitor.address, engineAddress: engine.address });
    } finally {
      monitor.close();
      engine.close();
    }
  }

  private async runAt(context: ProgramContext): Promise<ProgramOutcome> {
    const { project, stack, organization, config, dryRun, parallel, monitorAddress } = context;
    const request = {
      project,
      stack,
      organization,
      dryRun,
      parallel,
      monitorAddress,
      config: config.values,
      configSecretKeys: config.secretKeys,
      pwd: this.programDir,
      program: this.location.entryPoint,
      info: this.info(),
      // A client was not started by us, so this is how it learns where to log.
      args: "address" in this.runtime ? [context.engineAddress] : [],
    };
    try {
      const { error, bail } = await this.withRuntime(context, (runtime) => runtime.run(request));
      return error || bail ? { ok: false, message: error || undefined } : { ok: true };
    } catch (error) {
      return { ok: false, message: context.signal.aborted ? undefined : messageOf(error) };
    }
  }

  /** It is only a hint, so a runtime that cannot say fails in `run`, with its output shown. */
  async requiredPlugins(): Promise<RequiredPlugin[]> {
    if (!("file" in this.runtime)) return [];
    const info = this.info();
    const ask = async (runtime: Runtime): Promise<RequiredPlugin[]> => {
      const packages = (await unlessUnimplemented(runtime.getRequiredPackages({ info })))?.packages;
      const listed = packages ?? (await runtime.getRequiredPlugins({ info, pwd: this.programDir })).plugins;
      return listed
        .filter(({ kind }) => kind === "resource")
        .map(({ name, version, server }) => ({
          name,
          version: version.replace(/^v/, "") || undefined,
          downloadUrl: server || undefined,
        }));
    };
    return this.outsideRun(() => {}, ask).catch(() => []);
  }

  async installDependencies(onOutput: OutputSink): Promise<void> {
    await this.outsideRun(onOutput, async (runtime) => {
      for await (const printed of runtime.installDependencies({ directory: this.programDir, info: this.info() })) {
        for (const stream of ["stdout", "stderr"] as const) onOutput(stream, Buffer.from(printed[stream]).toString());
      }
    });
  }

  private info(): ProgramInfoInit {
    const { projectDir: rootDirectory, programDir: programDirectory, entryPoint } = this.location;
    const options = fromJson((this.spec.options ?? {}) as JsonValue) as PropertyMap;
    return { rootDirectory, programDirectory, entryPoint, options };
  }

  /** A plugin does not start without an engine to log to. */
  private outsideRun<T>(onOutput: OutputSink, use: (runtime: Runtime) => Promise<T>): Promise<T> {
    return this.untilClosed(async (signal) => {
      const engine = await serve(implement(Engine, { log: ({ message }) => onOutput("stderr", `${message}\n`) }));
      const relay = await relayOnLoopback(engine.address);
      try {
        return await this.withRuntime({ engineAddress: relay.address, onOutput, signal }, use);
      } finally {
        relay.close();
        await engine.close();
      }
    });
  }

  private async withRuntime<T>(
    { engineAddress, onOutput, signal }: Link,
    use: (runtime: Runtime) => Promise<T>,
  ): Promise<T> {
    const { runtime, programDir, location } = this;
    if ("missing" in runtime) throw runtime.missing;
    const options = { cwd: programDir, env: this.spec.env, signal };
    const plugin =
      "file" in runtime ? await startLanguagePlugin(runtime.file, engineAddress, options, onOutput) : undefined;
    const address = "address" in runtime ? runtime.address : plugin!.address;
    const connection = connect(LanguageRuntime, address);
    let giveUp!: () => void;
    const aborted = new Promise<never>((_resolve, reject) => (giveUp = () => reject(new Error("Stopped."))));
    signal.addEventListener("abort", giveUp);
    const handshake = { engineAddress, rootDirectory: location.projectDir, programDirectory: programDir };
    const greeted = plugin ? unlessUnimplemented(connection.handshake(handshake)) : Promise.resolve();
    try {
      return await Promise.race([aborted, greeted.then(() => use(connection))]);
    } catch (error) {
      if (!isRpcError(error)) throw error;
      const who = "file" in runtime ? runtime.file : `The client at ${address}`;
      const what = isRpcError(error, RpcCode.unavailable)
        ? "has ended, or does not answer"
        : `failed: ${messageOf(error)}`;
      throw new UserError(`${who} ${what}`, { code: "program/language-plugin", cause: error });
    } finally {
      signal.removeEventListener("abort", giveUp);
      connection.close();
      await plugin?.process.stop();
    }
  }
}
