import type { ConfigureResponse, DiffResponse, Parameterization, ResourceProvider } from "@purlin/protocol/messages";
import { isRpcError, RpcCode, unlessUnimplemented, type Client } from "@purlin/protocol/rpc";
import { packageOfType, urnName } from "@purlin/protocol/urn";
import {
  containsUnknown,
  downgrade,
  revealSecrets,
  toJson,
  SET_PATH_PREFIX,
  valuesEqual,
} from "@purlin/protocol/values";
import type { Accepts, PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { DiffKind } from "../events.js";
import { diffInputs, NO_DIFF, type Diff } from "../planner/diff.js";
import type { ViewChannels } from "../views/channels.js";
import { providerError } from "./errors.js";
import { toParameterization, type ExtensionFields } from "./extensions.js";
import type { Checked } from "./manager.js";
import { restoreSecrets } from "./secrets.js";
import { configOf, mapValues, restoreSource } from "./settings.js";
import type { Switches } from "./switches.js";

export type ProviderClient = Client<typeof ResourceProvider>;

export interface Abilities extends Accepts {
  readonly previews: boolean;
  readonly autonaming: boolean;
}

const PLAIN: Abilities = { secrets: false, resources: false, outputs: false, previews: false, autonaming: false };

const DIFF_KINDS = {
  add: "add",
  addReplace: "add-replace",
  delete: "delete",
  deleteReplace: "delete-replace",
  update: "update",
  updateReplace: "update-replace",
} as const satisfies Record<string, DiffKind>;

export function identify({ urn, type }: ResourceState): { urn: string; type: string; name: string } {
  return { urn, type, name: urnName(urn) };
}

export function readDetailedDiff(told: Pick<DiffResponse, "detailedDiff" | "hasDetailedDiff">): Diff["detailedDiff"] {
  if (!told.hasDetailedDiff) return undefined;
  return mapValues(told.detailedDiff, ({ kind, inputDiff }) => ({ kind: DIFF_KINDS[kind] ?? "update", inputDiff }));
}

/** `fallback` compares the inputs, for a provider that does not say whether anything changed. */
export function readDiff(response: DiffResponse, fallback: () => Diff): Diff {
  const common = { replaceKeys: response.replaces, deleteBeforeReplace: response.deleteBeforeReplace };
  if (response.changes === "unknown") return { ...fallback(), ...common };
  const detailedDiff = readDetailedDiff(response);
  const diff = { changed: response.changes === "some", changedKeys: response.diffs, detailedDiff, ...common };
  const marks = response.stables.filter((mark) => mark.startsWith(SET_PATH_PREFIX));
  if (marks.length === 0) return diff;
  return { ...diff, exactPlan: { sets: marks.map((mark) => mark.slice(SET_PATH_PREFIX.length)) } };
}

/** Old providers lack the calls about configuration, and two of them say so in their own way. */
function isUnimplemented(error: unknown, { type }: ResourceState): boolean {
  if (isRpcError(error, RpcCode.unimplemented)) return true;
  if (packageOfType(type) === "pulumi-nodejs") return isRpcError(error, RpcCode.internal);
  return packageOfType(type) === "kubernetes" && isRpcError(error) && error.message.includes("Unimplemented");
}

/** Old releases of the kubernetes provider cannot compare a kubeconfig that is a path, though they can use it. */
function stumblesOnKubeconfig(error: unknown, { type }: ResourceState): boolean {
  const symptom = "cannot unmarshal string into Go value of type struct";
  return packageOfType(type) === "kubernetes" && isRpcError(error) && error.message.includes(symptom);
}

/** A provider process, from its handshake to its configuration. */
export class Connection {
  readonly client: ProviderClient;
  readonly switches: Switches;
  /** Absent for the engine's own provider, which has no views. */
  readonly views: ViewChannels | undefined;
  configured = false;
  readonly #extensions = new Map<string, Promise<void>>();
  #cancelling: Promise<unknown> | undefined;
  /** From the handshake, which older providers lack. It has the last word, as in Pulumi. */
  #abilities: Abilities | undefined;

  constructor(client: ProviderClient, switches: Switches, views?: ViewChannels) {
    this.client = client;
    this.switches = switches;
    this.views = views;
  }

  get askedToCancel(): boolean {
    return this.#cancelling !== undefined;
  }

  /** Asks once. It is only advice, so a refusal is no failure. */
  async cancel(): Promise<void> {
    await (this.#cancelling ??= this.client.cancel({}).catch(() => {}));
  }

  /** Resolves with the version that the plugin says it has. */
  async greet(engineAddress: string, directory?: string): Promise<string | undefined> {
    const answer = await unlessUnimplemented(
      this.client.handshake({
        engineAddress,
        rootDirectory: directory,
        programDirectory: directory,
        configureWithUrn: true,
        supportsRefreshBeforeUpdate: this.switches.refreshBeforeUpdate,
        invokeWithPreview: true,
        supportsViews: true,
        sendsOldOutputsToCheck: true,
      }),
    );
    this.#abilities = answer && abilitiesIn({ ...answer, supportsPreview: true });
    return (await unlessUnimplemented(this.client.getPluginInfo({})))?.version;
  }

  async parameterize(parameterization: Parameterization): Promise<void> {
    const { name } = await this.client.parameterize({ value: parameterization });
    if (name === parameterization.name) return;
    throw new UserError(`The plugin was asked to serve the package "${parameterization.name}", but serves "${name}".`, {
      code: "provider/wrong-package",
      fix: "Generate the package's SDK again with `purlin package add`.",
    });
  }

  /** Has the plugin serve an extension package too. Each is sent once. */
  async extend({ extensionRef, extension }: ExtensionFields): Promise<void> {
    if (!extensionRef || !extension) return;
    const extended = this.#extensions.get(extensionRef) ?? this.parameterize(toParameterization(extension));
    this.#extensions.set(extensionRef, extended);
    await extended.catch((error: unknown) => {
      const problem = `The provider cannot serve the extension "${extension.name}": ${providerError(error).message}`;
      throw new UserError(problem, { code: "provider/wrong-package", cause: error });
    });
  }

  async checkConfig(next: ResourceState, olds: PropertyMap): Promise<Checked> {
    try {
      const request = { ...identify(next), olds: plainConfig(olds), news: plainConfig(next.inputs) };
      const { inputs = {}, failures } = await this.client.checkConfig(request);
      return { inputs: restoreSource(restoreSecrets(inputs, next.inputs, false), next.inputs), failures };
    } catch (error) {
      if (isUnimplemented(error, next)) return { inputs: next.inputs, failures: [] };
      throw providerError(error);
    }
  }

  async diffConfig(old: ResourceState, next: ResourceState): Promise<Diff> {
    const [olds, news] = [configOf(old.inputs), configOf(next.inputs)];
    const compare = (): Diff => (valuesEqual(olds, news) ? NO_DIFF : { ...diffInputs(olds, news), changed: true });
    try {
      const response = await this.client.diffConfig({
        ...identify(next),
        oldInputs: plainConfig(olds),
        olds: plainConfig(old.outputs),
        news: plainConfig(news),
        ignoreChanges: next.ignoreChanges,
      });
      return readDiff(response, compare);
    } catch (error) {
      if (isUnimplemented(error, next) || stumblesOnKubeconfig(error, next)) return compare();
      throw providerError(error);
    }
  }

  /** Resolves with nothing when a preview does not know the whole configuration: the provider cannot be used. */
  async configure(state: ResourceState): Promise<Abilities | undefined> {
    this.configured = true;
    const args = configOf(state.inputs);
    if (containsUnknown(args)) return undefined;
    try {
      const answer = await this.client.configure({
        ...identify(state),
        id: state.id,
        args,
        variables: configVariables(packageOfType(state.type), args),
        acceptSecrets: true,
        acceptResources: true,
        sendsOldInputs: true,
        sendsOldInputsToDelete: true,
      });
      return this.#abilities ?? abilitiesIn(answer);
    } catch (error) {
      const problem = `The provider ${state.urn} could not be configured: ${providerError(error).message}`;
      throw new UserError(problem, { code: "provider/configure", cause: error });
    }
  }
}

function abilitiesIn(answer: ConfigureResponse): Abilities {
  return {
    secrets: answer.acceptSecrets,
    resources: answer.acceptResources,
    outputs: answer.acceptOutputs,
    previews: answer.supportsPreview,
    autonaming: answer.supportsAutonamingConfiguration,
  };
}

/** Until it is configured, a provider has not said which kinds of value it understands. */
function plainConfig(inputs: PropertyMap): PropertyMap {
  return downgrade(configOf(inputs), PLAIN);
}

function configVariables(packageName: string, args: PropertyMap): Record<string, string> {
  const settings = Object.entries(args).filter(([key]) => key !== "version");
  return Object.fromEntries(
    settings.map(([key, secretOrPlain]) => {
      const value = revealSecrets(secretOrPlain);
      const text = typeof value === "string" ? value : JSON.stringify(toJson(value, () => null));
      return [`${packageName}:config:${key}`, text];
    }),
  );
}
