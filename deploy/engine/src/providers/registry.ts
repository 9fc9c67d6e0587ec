import { randomUUID } from "node:crypto";
import { packageOfType, parseProviderReference, type Urn } from "@purlin/protocol/urn";
import { containsUnknown, UNKNOWN_TEXT, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { DeploymentOptions } from "../options.js";
import { forcesReplacement, type Diff } from "../planner/diff.js";
import { referenceTo } from "../planner/graph.js";
import type { Ledger } from "../run/ledger.js";
import type { Reporter } from "../run/reporter.js";
import type { Connection } from "./connection.js";
import { pointsElsewhere, renewCredentials } from "./credentials.js";
import { currentSettings } from "./current-settings.js";
import type { Launcher } from "./launcher.js";
import { COMPONENTS, type Applied, type Checked, type Manager } from "./manager.js";
import { openProvider } from "./open.js";
import type { Provider } from "./provider.js";
import { requireSameAccount } from "./same-account.js";
import { configOf, isDynamicPackage, sourceOf } from "./settings.js";
import { renewedFirst, savedFirst } from "./two-credentials.js";
import { TerraformProvider } from "./terraform/provider.js";

/** The providers of a run, by reference. It also manages the resources that stand for them. */
export class Registry implements Manager {
  readonly changesTheWorld = false;
  readonly #launcher: Launcher;
  readonly #ledger: Ledger;
  readonly #reporter: Reporter;
  readonly #options: DeploymentOptions;
  readonly #providers = new Map<string, Promise<Provider>>();
  /** The process that checked a provider's inputs, until its step configures it. */
  readonly #checkers = new Map<Urn, Connection>();
  readonly #takeovers = new Map<string, Promise<boolean>>();

  constructor(launcher: Launcher, ledger: Ledger, reporter: Reporter, options: DeploymentOptions) {
    this.#launcher = launcher;
    this.#ledger = ledger;
    this.#reporter = reporter;
    this.#options = options;
  }

  /** Starts the plugins that the old state uses. */
  warmUp(): void {
    const { graph } = this.#ledger;
    for (const reference of new Set(graph.entries.map((entry) => entry.base.provider))) {
      const entry = graph.provider(reference);
      try {
        if (entry) this.#launcher.warmUp(sourceOf(entry.base));
      } catch {
        // Bad settings are reported by the step that needs them.
      }
    }
  }

  async managerOf(state: ResourceState): Promise<Manager> {
    if (!state.custom) return COMPONENTS;
    return isProvider(state) ? this : this.get(state.provider);
  }

  /** A provider that the program has not registered is configured as the state has it, with today's credentials. */
  get(reference: string = ""): Promise<Provider> {
    let provider = this.#providers.get(reference);
    if (!provider) {
      provider = this.#load(reference);
      this.#providers.set(reference, provider);
    }
    return provider;
  }

  /** Whether the new provider can manage, as they are, the resources that the old one made. */
  canTakeOver(oldReference: string, newReference: string): Promise<boolean> {
    const key = `${oldReference} ${newReference}`;
    const answer = this.#takeovers.get(key) ?? this.#compare(oldReference, newReference);
    this.#takeovers.set(key, answer);
    return answer;
  }

  async check(next: ResourceState, olds: PropertyMap): Promise<Checked> {
    const connection =
      this.#checkers.get(next.urn) ?? (await this.#runningAs(next)) ?? (await this.#launcher.launch(sourceOf(next)));
    this.#checkers.set(next.urn, connection);
    return connection.checkConfig(next, olds);
  }

  async diff(old: ResourceState, next: ResourceState): Promise<Diff> {
    const checker = old.delete ? undefined : this.#checkers.get(next.urn);
    const connection = checker ?? (await this.get(referenceTo(old))).connection;
    return connection.diffConfig(old, next);
  }

  async create(next: ResourceState): Promise<Applied> {
    const id = this.#options.dryRun ? UNKNOWN_TEXT : randomUUID();
    await this.#configure({ ...next, id });
    return { id, outputs: configOf(next.inputs) };
  }

  async update(old: ResourceState, next: ResourceState): Promise<Applied> {
    await this.#configure({ ...next, id: old.id }, old);
    return { outputs: configOf(next.inputs) };
  }

  async keep(old: ResourceState, next: ResourceState): Promise<void> {
    const running = this.#checkers.get(next.urn)?.configured && this.#providers.get(referenceTo(old));
    if (running) this.#providers.set(referenceTo({ ...next, id: old.id }), running);
    // The provider has said that the unknown values change nothing.
    else
      await this.#configure(
        { ...next, id: old.id, inputs: containsUnknown(next.inputs) ? old.inputs : next.inputs },
        old,
      );
  }

  /** The process stays, since resources that wait for deletion may still need it. */
  async delete(): Promise<void> {}

  async #configure(state: ResourceState, old?: ResourceState): Promise<void> {
    const checker = this.#checkers.get(state.urn);
    this.#checkers.delete(state.urn);
    const connection = checker && !checker.configured ? checker : await this.#launcher.launch(sourceOf(state));
    const opened = this.#providerOn(connection, state);
    if (old && opened instanceof TerraformProvider) opened.succeed(() => this.#load(referenceTo(old)));
    const provider = Promise.resolve(old ? await this.#guardChange(old, opened) : opened);
    this.#providers.set(referenceTo(state), provider);
    // After a rename, the old state still knows it by the old URN.
    if (old) this.#providers.set(referenceTo(old), provider);
  }

  /** The process of a refresh just before, if it has these very inputs. */
  async #runningAs(next: ResourceState): Promise<Connection | undefined> {
    const old = this.#ledger.graph.live(next.urn)?.state;
    if (!old || !valuesEqual(old.inputs, next.inputs)) return undefined;
    const running = await this.#providers.get(referenceTo(old));
    return running && valuesEqual(running.state.inputs, next.inputs) ? running.connection : undefined;
  }

  async #load(reference: string): Promise<Provider> {
    const state = this.#ledger.graph.provider(reference)?.base;
    if (!state) {
      const name = parseProviderReference(reference)?.urn ?? JSON.stringify(reference);
      throw new UserError(`The provider ${name} is neither registered by the program nor in the state.`, {
        code: "engine/unknown-provider",
      });
    }
    const renewal = renewCredentials(state.inputs, await currentSettings(state, this.#options));
    const connection = await this.#launcher.launch(sourceOf(state));
    const renewed = renewal && { ...state, inputs: renewal.inputs };
    // A provider that would be replaced has said that these credentials lead to other objects.
    if (!renewed || replaces(await connection.diffConfig(state, renewed))) return this.#providerOn(connection, state);

    if (renewal.ownerChanged) {
      const saved = this.#providerOn(connection, state);
      const calls = savedFirst(saved, () => this.#start(renewed));
      return Object.assign(saved, calls);
    }
    const provider = this.#providerOn(connection, renewed);
    return Object.assign(provider, this.#callsBackedBy(state, provider));
  }

  /** The program's own settings need the same proof as those in config. Resolves with the provider to use. */
  async #guardChange(old: ResourceState, provider: Provider): Promise<Provider> {
    const [before, now] = [configOf(old.inputs), configOf(provider.state.inputs)];
    if (isDynamicPackage(packageOfType(old.type))) return provider;
    const isUpdate = this.#options.kind === "update" || this.#options.kind === "import";
    if (!isUpdate && pointsElsewhere(before, now)) {
      // The other place may have objects of the same names, which this stack never made.
      const saved = await this.#start(old);
      const calls = savedFirst(saved, async () => provider);
      return Object.assign(saved, calls, { invoke: provider.invoke.bind(provider) });
    }
    const renewal = renewCredentials(before, now);
    if (!renewal) return provider;
    const calls = this.#callsBackedBy(old, provider);
    if (!isUpdate) return Object.assign(provider, calls);

    // A Terraform resource is read before each plan, and made again where it is missing.
    if (!(provider instanceof TerraformProvider)) {
      await requireSameAccount(provider, () => this.#start(old), this.#resourcesOf(old));
    }
    // An update keeps its resources where the program now says, so only what it drops is looked for as before.
    if (!renewal.ownerChanged) provider.delete = calls.delete;
    return provider;
  }

  #resourcesOf(saved: ResourceState): ResourceState[] {
    const reference = referenceTo(saved);
    return this.#ledger.graph.entries.map(({ base }) => base).filter(({ provider }) => provider === reference);
  }

  #callsBackedBy(saved: ResourceState, renewed: Provider): ReturnType<typeof renewedFirst> {
    return renewedFirst(
      renewed,
      () => this.#start(saved),
      () => this.#resourcesOf(saved),
    );
  }

  async #start(state: ResourceState): Promise<Provider> {
    return this.#providerOn(await this.#launcher.launch(sourceOf(state)), state);
  }

  #providerOn(connection: Connection, state: ResourceState): Provider {
    return openProvider(connection, state, this.#options.dryRun, this.#reporter);
  }

  async #compare(oldReference: string, newReference: string): Promise<boolean> {
    const old = this.#ledger.graph.provider(oldReference)?.base;
    if (!old) return false;
    const next = await this.get(newReference);
    if (next.state.id === old.id) return true;
    return !replaces(await next.connection.diffConfig(old, { ...next.state, ignoreChanges: undefined }));
  }
}

function replaces({ replaceKeys, detailedDiff = {} }: Diff): boolean {
  return replaceKeys.length > 0 || Object.values(detailedDiff).some(forcesReplacement);
}
