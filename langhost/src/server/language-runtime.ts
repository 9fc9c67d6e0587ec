// The language host as a service, for the Pulumi CLI.
import { ResourceProvider, type LanguageRuntime } from "@purlin/protocol/messages";
import type * as Rpc from "@purlin/protocol/messages";
import { implement, serve, type Handlers } from "@purlin/protocol/rpc";
import { isUserError, packageVersion } from "@purlin/support";
import { NodeHost } from "../node/host.js";
import { packageManager } from "../node/install.js";
import { readNodeOptions } from "../node/options.js";
import { allDependencies, directDependencies } from "../node/packages.js";
import type { OutputSink, StackIdentity } from "../types.js";
import { resourcesOnDemand } from "./ask-pulumi.js";
import { forwardingProvider } from "./forwarding.js";
import { printedBy, type Printed } from "./printed.js";
import { leaveNote } from "./rendezvous.js";
import { packagesOf, pluginsOf } from "./requirements.js";
import { runPlugin } from "./run-plugin.js";
import { DEBUGGING_ADVICE, specOf } from "./spec.js";
import type { PackageTools } from "./tools.js";

const print: OutputSink = (stream, text) => void process[stream].write(text);

export class LanguageService implements Handlers<typeof LanguageRuntime> {
  private readonly cancelling = new AbortController();

  constructor(
    private engineAddress: string,
    private readonly tools: PackageTools,
  ) {}

  handshake({ engineAddress }: Rpc.LanguageHandshakeRequest): void {
    this.engineAddress = engineAddress || this.engineAddress;
  }

  getPluginInfo = (): Rpc.PluginInfoInit => ({ version: packageVersion() });
  runtimeOptionsPrompts = (): void => {};
  cancel = (): void => this.cancelling.abort();

  getRequiredPlugins({ info }: Rpc.GetRequiredPluginsRequest): Rpc.GetRequiredPluginsResponseInit {
    return { plugins: pluginsOf(specOf(info)) };
  }

  getRequiredPackages({ info }: Rpc.GetRequiredPackagesRequest): Rpc.GetRequiredPackagesResponseInit {
    return { packages: packagesOf(specOf(info)) };
  }

  async run(request: Rpc.RunRequest): Promise<Rpc.RunResponseInit> {
    if (request.attachDebugger) return { error: DEBUGGING_ADVICE };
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

  /** `cancel` leaves plugins running, because a provider must finish the steps that are in flight. */
  runPlugin(request: Rpc.RunPluginRequest, hungUp?: AbortSignal): AsyncIterable<Rpc.RunPluginResponseInit> {
    return runPlugin(request, this.tools, hungUp);
  }

  async generatePackage(request: Rpc.GeneratePackageRequest): Promise<void> {
    const log = (line: string): void => print("stderr", `${line}\n`);
    await this.tools.generateSdk(request, { dir: process.cwd(), env: process.env, log });
  }

  async link(request: Rpc.LinkRequest): Promise<Rpc.LinkResponseInit> {
    return { importInstructions: await this.tools.linkSdks(request, specOf(request.info)) };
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
