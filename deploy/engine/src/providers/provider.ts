import { ErrorResourceInitFailed } from "@purlin/protocol/messages";
import type {
  CallRequestInit,
  CallResponse,
  ConstructRequestInit,
  ConstructResponse,
  DiffRequestInit,
  InvokeResponse,
  ReadRequestInit,
  ViewInit,
} from "@purlin/protocol/messages";
import { isRpcError } from "@purlin/protocol/rpc";
import { urnName } from "@purlin/protocol/urn";
import {
  containsSecret,
  downgrade,
  isUnknownText,
  ONLY_SAVED_FORM_CHANGES,
  type PropertyMap,
} from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { diffInputs, NO_DIFF, type Diff } from "../planner/diff.js";
import type { Reporter } from "../run/reporter.js";
import type { ViewCall } from "../views/channels.js";
import { restoreContents, withoutContents } from "./asset-contents.js";
import { identify, readDiff, type Abilities, type Connection } from "./connection.js";
import { changeError, providerError, UnknownOutcome } from "./errors.js";
import type { ExtensionFields } from "./extensions.js";
import type { Applied, Checked, Manager, Naming } from "./manager.js";
import { markSecret, restoreSecrets } from "./secrets.js";

/** The protocol gives the answer to an update no ID, so a provider whose object has a new one returns this output. */
const NEW_ID = "__id";

/** What a read found. It has no `inputs` when the provider cannot tell them. */
export interface Found extends Applied {
  readonly inputs?: PropertyMap;
}

interface Answer {
  readonly id?: string;
  readonly properties: PropertyMap;
  readonly inputs?: PropertyMap;
  readonly refreshBeforeUpdate: boolean;
  readonly initErrors?: readonly string[];
}

/** A configured provider. It hides what the plugin lacks: secrets, resource references, previews or a known config. */
export class Provider implements Manager {
  readonly changesTheWorld = true;
  readonly connection: Connection;
  readonly state: ResourceState;
  readonly #abilities: Promise<Abilities | undefined>;
  readonly #preview: boolean;
  readonly #reporter: Reporter;

  constructor(connection: Connection, state: ResourceState, preview: boolean, reporter: Reporter) {
    this.connection = connection;
    this.state = state;
    this.#preview = preview;
    this.#reporter = reporter;
    // As in Pulumi, a bad configuration only fails what uses the provider.
    this.#abilities = connection.configure(state);
    this.#abilities.catch(() => {});
  }

  /** Rejects when the provider refused its configuration. */
  async isUsable(): Promise<boolean> {
    return (await this.#abilities) !== undefined;
  }

  /** Must come before any call about a member of an extension package. Those about resources see to it themselves. */
  async extend(member: ExtensionFields): Promise<void> {
    await this.#abilitiesFor(member);
  }

  async check(
    next: ResourceState,
    olds: PropertyMap,
    { seed, autonaming, insist }: Naming,
    oldOutputs?: PropertyMap,
  ): Promise<Checked> {
    const can = await this.#abilitiesFor(next);
    if (!can) return { inputs: next.inputs, failures: [] };
    if (insist && !can.autonaming) {
      const message = "The provider does not support pulumi:autonaming, and names the resource in its own way.";
      this.#reporter.warn("engine/no-autonaming", message, next.urn);
    }
    const { inputs = {}, failures } = await ask(
      this.connection.client.check({
        olds: downgrade(olds, can),
        news: downgrade(next.inputs, can),
        oldOutputs: oldOutputs && asSaved(oldOutputs, can),
        randomSeed: seed,
        autonaming: can.autonaming ? autonaming : undefined,
        ...identify(next),
      }),
    );
    return {
      inputs: this.#reporter.tracer.markEchoes(restoreSecrets(inputs, next.inputs, can.secrets), next),
      failures,
    };
  }

  async diff(old: ResourceState, next: ResourceState): Promise<Diff> {
    const can = await this.#abilitiesFor(next);
    if (!can) {
      const message = "The provider's configuration is not known yet, so the update may take other steps than this.";
      this.#reporter.warn("engine/unknown-provider-config", message, next.urn);
      return { ...diffInputs(old.inputs, next.inputs), changed: true };
    }
    const news = withoutContents(downgrade(next.inputs, can));
    const response = await ask(this.connection.client.diff({ ...describeChange(old, next, can), news }));
    if (response.stables.includes(ONLY_SAVED_FORM_CHANGES)) {
      // The preview of such an update gives the whole result, and needs no journal and no approval.
      const { properties } = await ask(
        this.connection.client.update({ ...describeChange(old, next, can), news, preview: true }),
      );
      return { ...NO_DIFF, upgradedOutputs: restoreContents(properties, [next.inputs, old.outputs, old.inputs]) };
    }
    return readDiff(response, () => diffInputs(old.inputs, next.inputs));
  }

  async create(next: ResourceState): Promise<Applied> {
    const can = await this.#abilitiesFor(next);
    if (!can) return { outputs: this.connection.switches.legacyPreviews ? next.inputs : {} };
    if (this.#previewsUnasked(can)) return { outputs: next.inputs };
    const answer = await this.#askForChange(
      this.connection.client.create({
        properties: downgrade(next.inputs, can),
        timeout: next.customTimeouts?.create,
        preview: this.#preview,
        ...identify(next),
        ...this.#viewFields("create", next, can),
      }),
    );
    if (!this.#preview && (!answer.id || isUnknownText(answer.id))) {
      const problem = "The provider reported that it created the resource, but gave no ID for it.";
      throw new UnknownOutcome([problem, ...(answer.initErrors ?? [])].join("\n"));
    }
    return this.#applied(answer, next.inputs, can);
  }

  async update(old: ResourceState, next: ResourceState): Promise<Applied> {
    const can = await this.#abilitiesFor(next);
    if (!can) return { outputs: this.connection.switches.legacyPreviews ? next.inputs : {} };
    if (this.#previewsUnasked(can)) return { outputs: next.inputs };
    const answer = await this.#askForChange(
      this.connection.client.update({
        timeout: next.customTimeouts?.update,
        preview: this.#preview,
        ...describeChange(old, next, can),
        ...this.#viewFields("update", next, can),
        news: downgrade(next.inputs, can),
      }),
    );
    const returned = this.#applied(answer, next.inputs, can);
    const result = { ...returned, outputs: this.#reporter.tracer.markEchoes(returned.outputs, old, next.inputs) };
    // A failure that says nothing of the object must not erase what a later delete goes by.
    const toldNothing = answer.initErrors && Object.keys(answer.properties).length === 0;
    const outputs = toldNothing ? old.outputs : restoreContents(result.outputs, [next.inputs, old.outputs, old.inputs]);
    const { [NEW_ID]: newId, ...rest } = outputs;
    return typeof newId === "string" && newId !== "" ? { ...result, outputs: rest, newId } : { ...result, outputs };
  }

  async delete(old: ResourceState): Promise<void> {
    const can = await this.#abilitiesFor(old);
    if (!can || this.#preview) return;
    await ask(
      this.connection.client.delete({
        id: old.id,
        properties: asSaved(old.outputs, can),
        oldInputs: asSaved(old.inputs, can),
        timeout: old.customTimeouts?.delete,
        ...identify(old),
        ...this.#viewFields("delete", old, can),
      }),
    );
  }

  /** Resolves with nothing when the object does not exist. An import knows neither inputs nor outputs. */
  async read(state: ResourceState, known: { inputs?: PropertyMap; outputs?: PropertyMap }): Promise<Found | undefined> {
    const can = await this.#abilitiesFor(state);
    if (!can) return { id: state.id, inputs: state.inputs, outputs: {} };
    const { inputs, outputs = {} } = known;
    const answer = await askForObject(
      this.connection.client.read({
        id: state.id,
        inputs: inputs && asSaved(inputs, can),
        properties: asSaved(outputs, can),
        timeout: state.customTimeouts?.read,
        ...identify(state),
        ...this.#viewFields("read", state, can),
      }),
      providerError,
    );
    if (!answer.id && !answer.initErrors && Object.keys(answer.properties).length === 0) return undefined;
    const found = this.#applied(answer, outputs, can);
    const restore = (map: PropertyMap): PropertyMap => {
      const restored = restoreContents(restoreSecrets(map, state.inputs, can.secrets), [state.inputs, outputs]);
      return this.#reporter.tracer.markEchoes(restored, state);
    };
    return { ...found, inputs: answer.inputs && restore(answer.inputs), outputs: restore(found.outputs) };
  }

  /** Resolves with nothing when the provider's configuration is not known. So does `call`. */
  async invoke(tok: string, args: PropertyMap): Promise<InvokeResponse | undefined> {
    const can = await this.#abilities;
    if (!can) return undefined;
    const answer = await ask(
      this.connection.client.invoke({ tok, args: downgrade(args, can), preview: this.#preview }),
    );
    // There is no telling which results come from the secret.
    const allSecret = !can.secrets && containsSecret(args);
    return allSecret ? { ...answer, return: markSecret(answer.return, Object.keys(answer.return)) } : answer;
  }

  async call(request: CallRequestInit): Promise<CallResponse | undefined> {
    const can = await this.#abilities;
    if (!can) return undefined;
    const args = downgrade(request.args ?? {}, { secrets: true, resources: true, outputs: can.outputs });
    return ask(this.connection.client.call({ ...request, args, acceptsOutputValues: true }));
  }

  async construct(request: ConstructRequestInit): Promise<ConstructResponse> {
    const can = await this.#abilities;
    if (!can?.secrets) {
      throw new UserError(`The provider of ${request.type} does not support secrets, so it cannot make components.`, {
        code: "provider/no-secrets",
      });
    }
    const inputs = downgrade(request.inputs ?? {}, can);
    return ask(this.connection.client.construct({ ...request, inputs, acceptsOutputValues: true }));
  }

  async #abilitiesFor(member: ExtensionFields): Promise<Abilities | undefined> {
    const can = await this.#abilities;
    if (can && member.extension) await this.connection.extend(member);
    return can;
  }

  #viewFields(call: ViewCall, state: ResourceState, can: Abilities): ReadRequestInit {
    const { address, token, oldViews = [] } = this.connection.views?.channelFor(call, state) ?? {};
    const toView = ({ urn, type, inputs, outputs }: ResourceState): ViewInit => {
      return { type, name: urnName(urn), inputs: asSaved(inputs, can), outputs: asSaved(outputs, can) };
    };
    return { resourceStatusAddress: address, resourceStatusToken: token, oldViews: oldViews.map(toView) };
  }

  #previewsUnasked(can: Abilities): boolean {
    return this.#preview && !(can.previews && this.connection.switches.previews);
  }

  #applied({ id, properties, initErrors, refreshBeforeUpdate }: Answer, given: PropertyMap, can: Abilities): Applied {
    return {
      id: id || undefined,
      outputs: restoreSecrets(properties, given, can.secrets),
      initErrors,
      refreshBeforeUpdate: (refreshBeforeUpdate && this.connection.switches.refreshBeforeUpdate) || undefined,
    };
  }

  #askForChange(call: Promise<Answer>): Promise<Answer> {
    return askForObject(call, (error) => changeError(error, this.connection.askedToCancel));
  }
}

/** Saved inputs or outputs, as a provider gets them. */
function asSaved(map: PropertyMap, can: Abilities): PropertyMap {
  return withoutContents(downgrade(map, can));
}

function describeChange(old: ResourceState, next: ResourceState, can: Abilities): DiffRequestInit {
  return {
    id: old.id,
    oldInputs: asSaved(old.inputs, can),
    olds: asSaved(old.outputs, can),
    ignoreChanges: next.ignoreChanges,
    ...identify(next),
  };
}

function ask<T>(call: Promise<T>): Promise<T> {
  return call.catch((error: unknown) => {
    throw providerError(error);
  });
}

/** An error that describes an object is an answer too: the object must be saved. */
function askForObject(call: Promise<Answer>, explain: (error: unknown) => UserError): Promise<Answer> {
  return call.catch((error: unknown) => {
    const unready = unreadyObject(error);
    if (!unready) throw explain(error);
    return { ...unready, initErrors: unready.reasons.length > 0 ? unready.reasons : [providerError(error).message] };
  });
}

function unreadyObject(error: unknown): ErrorResourceInitFailed | undefined {
  try {
    return isRpcError(error) ? error.detail(ErrorResourceInitFailed) : undefined;
  } catch (cause) {
    throw new UnknownOutcome(`${messageOf(error)}\nThe object that it describes cannot be read: ${messageOf(cause)}`);
  }
}
