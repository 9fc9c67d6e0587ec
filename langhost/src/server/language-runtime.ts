// The language host as a service, for the Pulumi CLI.
import { EventEmitter, on } from "node:events";
import { join, relative } from "node:path";
import { ResourceProvider, type LanguageRuntime } from "@purlin/protocol/messages";
import type * as Rpc from "@purlin/protocol/messages";
import { implement, serve, type Handlers } from "@purlin/protocol/rpc";
import { toJson } from "@purlin/protocol/values";
import { isUserError, packageVersion } from "@purlin/support";
import { runStreaming } from "../commands.js";
import { NodeHost } from "../node/host.js";
import { packageManager } from "../node/install.js";
import { readNodeOptions } from "../node/options.js";
import { allDependencies, directDependencies } from "../node/packages.js";
import { nodePluginCommand } from "../node/plugin-command.js";
import type { OutputSink, ProgramSpec, StackIdentity } from "../types.js";
import { resourcesOnDemand } from "./ask-pulumi.js";
import { forwardingProvider } from "./forwarding.js";
import { leaveNote } from "./rendezvous.js";

type Printed = { stdout?: Buffer; stderr?: Buffer };

// It serves a provider that only exports its definition. It runs in the plugin's process, so it is not an import.

const print: OutputSink = (stream, text) => void process[stream].write(text);

function specOf(info: Rpc.ProgramInfo | undefined): ProgramSpec {
  const projectDir = info?.rootDirectory || process.cwd();
  const main = relative(projectDir, join(info?.programDirectory || projectDir, info?.entryPoint ?? ""));
  const options = toJson(info?.options ?? {}, () => null) as Record<string, unknown>;
  return { projectDir, runtime: "nodejs", options, main: main || undefined, env: process.env };
}

/** What `work` prints, as it prints it. */
async function* printedBy(work: (onOutput: OutputSink) => Promise<void>): AsyncIterable<Printed> {
  const emitter = new EventEmitter();
  const pieces = on(emitter, "printed") as AsyncIterable<[Printed | undefined]>;
  const done = work((stream, text) => emitter.emit("printed", { [stream]: Buffer.from(text) }));
  const end = (): boolean => emitter.emit("printed", undefined);
  done.then(end, end);
  for await (const [piece] of pieces) {
    if (!piece) break;
    yield piece;
  }
  await done;
}

async function dependenciesOf(info: Rpc.ProgramInfo | undefined): Promise<Rpc.PackageDependencyInit[]> {
  const plugins = await new NodeHost({ ...specOf(info), options: {} }).requiredPlugins();
  return plugins.map(({ name, version, downloadUrl }) => ({ name, kind: "resource", version, server: downloadUrl }));
}

export class LanguageService implements Handlers<typeof LanguageRuntime> {
  private readonly cancelling = new AbortController();

  /** `providerDriver` is the script that serves a provider from its source. */
  constructor(
    private engineAddress: string,
    private readonly providerDriver: string,
  ) {}

  handshake({ engineAddress }: Rpc.LanguageHandshakeRequest): void {
    this.engineAddress = engineAddress || this.engineAddress;
  }

  getPluginInfo = (): Rpc.PluginInfoInit => ({ version: packageVersion() });
  runtimeOptionsPrompts = (): void => {};
  cancel = (): void => this.cancelling.abort();

  async getRequiredPlugins({ info }: Rpc.GetRequiredPluginsRequest): Promise<Rpc.GetRequiredPluginsResponseInit> {
    return { plugins: await dependenciesOf(info) };
  }

  async getRequiredPackages({ info }: Rpc.GetRequiredPackagesRequest): Promise<Rpc.GetRequiredPackagesResponseInit> {
    return { packages: await dependenciesOf(info) };
  }

  async run(request: Rpc.RunRequest): Promise<Rpc.RunResponseInit> {
    if (request.attachDebugger)
      return { error: "To debug the program, set the runtime option `nodeargs: --inspect-brk`." };
    const { project, stack, organization, monitorAddress, dryRun, parallel } = request;
    const identity = {
      project,
      stack,
      organization,
      config: { values: request.config, secretKeys: request.configSecretKeys },
    };
    try {
      const host = new NodeHost(specOf(request.info));
      host.prepare();
      // This engine cannot be told to hold back its changes, so the check comes first.
      await Promise.all([host.check(), this.offerDynamicProviders(host, identity)]).catch(async (error: unknown) => {
        await host.close();
        throw error;
      });
      const link = {
        monitorAddress,
        engineAddress: this.engineAddress,
        onOutput: print,
        signal: this.cancelling.signal,
      };
      const doubts: Error[] = [];
      const outcome = await host.run({ ...identity, ...link, dryRun, parallel, doubt: (why) => void doubts.push(why) });
      // Only a failure keeps this engine from deleting.
      if (outcome.ok) return { error: doubts[0]?.message };
      return outcome.message ? { error: outcome.message } : { bail: true };
    } catch (error) {
      if (!isUserError(error)) throw error;
      return { error: error.message };
    }
  }

  installDependencies({ info }: Rpc.InstallDependenciesRequest): AsyncIterable<Printed> {
    return printedBy(async (onOutput) => new NodeHost(specOf(info)).installDependencies(onOutput));
  }

  about({ info }: Rpc.AboutRequest): Rpc.AboutResponseInit {
    const packagemanager = packageManager(
      info?.programDirectory || process.cwd(),
      readNodeOptions(specOf(info).options),
    );
    return { executable: process.execPath, version: process.version, metadata: { packagemanager } };
  }

  getProgramDependencies(request: Rpc.GetProgramDependenciesRequest): Rpc.GetProgramDependenciesResponseInit {
    const folder = request.info?.programDirectory || process.cwd();
    const packages = request.transitiveDependencies ? allDependencies(folder) : directDependencies(folder);
    return { dependencies: packages.map(({ manifest: { name, version } }) => ({ name, version })) };
  }

  async *runPlugin({ info, pwd, args, env, kind }: Rpc.RunPluginRequest): AsyncIterable<Rpc.RunPluginResponseInit> {
    const { projectDir, main = "", options } = specOf(info);
    const driver = kind === "" || kind === "resource" ? this.providerDriver : undefined;
    const command = nodePluginCommand({ path: join(projectDir, main), options, driver });
    const variables = env.map((pair) => [pair.split("=", 1)[0]!, pair.slice(pair.indexOf("=") + 1)] as const);
    const launch = {
      cwd: pwd || projectDir,
      env: { ...process.env, ...Object.fromEntries(variables) },
      signal: this.cancelling.signal,
    };
    let exitcode = 1;
    yield* printedBy(async (onOutput) => {
      exitcode = (await runStreaming(command.file, [...command.args, ...args], launch, onOutput)).code ?? 1;
    });
    yield { exitcode };
  }

  private async offerDynamicProviders(host: NodeHost, identity: StackIdentity): Promise<void> {
    const { engineAddress } = this;
    const link = { address: engineAddress, onOutput: (line: string) => print("stderr", `${line}\n`) };
    let provider: ReturnType<NodeHost["launchDynamicProvider"]> | undefined;
    const launch = (): NonNullable<typeof provider> =>
      (provider ??= host.launchDynamicProvider({ ...identity, resources: resourcesOnDemand(identity.stack) }, link));
    const { address } = await serve(
      implement(
        ResourceProvider,
        forwardingProvider(async () => (await launch()).client),
      ),
    );
    leaveNote(host.programDir, identity.project, identity.stack, { engineAddress, address });
  }
}
