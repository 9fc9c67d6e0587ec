// One kind of resource: turns the engine's calls into calls of the author's methods.
import type * as Wire from "@purlin/protocol/messages";
import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { urnName, type Urn } from "@purlin/protocol/urn";
import { containsUnknown, type PropertyMap } from "@purlin/protocol/values";
import { createdWithoutId, usableId } from "../created-id.js";
import { describeFailure, initFailed } from "../failure.js";
import { PartialFailure } from "../partial-failure.js";
import type { Changes, ResourceDefinition, ResourceRequest, Saved, Updated } from "../resource-definition.js";
import { mayRepeatId } from "../whereabouts.js";
import { changedInputs, inputNames, remarkedInputs, replacingInputs } from "./changes.js";
import { conformInputs, markSchemaSecrets } from "./conform.js";
import { HERE, type Location, type Locator } from "./locator.js";
import { fromPlainObject, salvagePlainObject, toPlainObject, type PlainObject } from "./plain.js";
import { INCOMPLETE, isBookkeeping, keepSecret, pick, ResourceShape } from "./resource-state.js";
import type { ResourceSchema } from "./schema.js";
import { restoreSecrets, secretNames, type SecretTexts } from "./secrets.js";
import type { ServedProvider } from "./served-provider.js";

export type AnyResource = ResourceDefinition<PlainObject, PlainObject>;

interface Outcome<Result = Updated<PlainObject>> {
  readonly result?: Result;
  readonly failure?: PartialFailure;
}

interface Change {
  readonly id: string;
  readonly inputs: PropertyMap;
  readonly texts: SecretTexts;
  /** The state before, and the part of it that the provider had added. */
  readonly saved: PropertyMap;
  readonly kept: PropertyMap;
  /** The output that tells where the object is. */
  readonly settings: PropertyMap;
}

interface Target {
  readonly urn: string;
  readonly timeout?: number;
  /** Settings to use in the place of today's. */
  readonly former?: PropertyMap;
}

function plainSaved(inputs: PropertyMap, state: PropertyMap): Saved<PlainObject, PlainObject> {
  return { inputs: toPlainObject(inputs), outputs: toPlainObject(pick(state, (name) => !isBookkeeping(name))) };
}

function savedAnyway(error: unknown, texts: SecretTexts, id: string, state: PropertyMap): RpcError {
  return initFailed(texts.mask(describeFailure(error)), { id, properties: { ...state, [INCOMPLETE]: true } });
}

export class ResourceServer {
  readonly #served: ServedProvider;
  readonly #shape: ResourceShape;
  readonly #locator: Locator;
  readonly #make: (client: unknown) => AnyResource;
  readonly #byClient = new Map<unknown, AnyResource>();
  /** The URNs of the resources that are being made anew, because today's settings do not find them. */
  readonly #leftBehind = new Set<string>();

  /** `make` is not called until the provider has its client. */
  constructor(
    served: ServedProvider,
    locator: Locator,
    schema: ResourceSchema,
    make: (client: unknown) => AnyResource,
  ) {
    this.#locator = locator;
    this.#served = served;
    this.#shape = new ResourceShape(served.schema, schema);
    this.#make = make;
  }

  /** Undefined in a preview whose provider settings are unknown. */
  get #code(): AnyResource | undefined {
    return this.#codeFor(this.#served.client);
  }

  #codeFor(client: unknown): AnyResource | undefined {
    if (this.#served.configured && !this.#byClient.has(client)) this.#byClient.set(client, this.#make(client));
    return this.#byClient.get(client);
  }

  async #locate(call: Target & { id: string }, inputs: PropertyMap, state: PropertyMap): Promise<Location> {
    if (!this.#code) return HERE;
    return this.#locator.locate(state, (former) => {
      return this.#run({ ...call, former }, [inputs, state], async (code, request) => {
        if (!code.read) return undefined;
        return Boolean(await code.read({ ...request, id: call.id, previous: plainSaved(inputs, state) }));
      });
    });
  }

  async #run<T>(
    { urn, timeout, former = {} }: Target,
    [inputs, ...others]: readonly [PropertyMap, ...PropertyMap[]],
    work: (code: AnyResource, request: ResourceRequest, texts: SecretTexts) => Promise<T>,
  ): Promise<T> {
    const timeoutSeconds = timeout || undefined;
    const client = await this.#locator.clientFor(former);
    return this.#served.run({ urn, timeoutSeconds, values: [inputs, ...others] }, (context, texts) => {
      const code = this.#codeFor(client);
      if (!code) throw new RpcError(RpcCode.failedPrecondition, "The provider has not been configured.");
      const request = { ...context, urn, name: urnName(urn as Urn), secretInputs: secretNames(inputs), timeoutSeconds };
      return work(code, { ...request, client }, texts);
    });
  }

  async check(call: Wire.CheckRequest): Promise<Wire.CheckResponseInit> {
    const { schema, env } = this.#served;
    const type = this.#shape.inputType;
    const { values: inputs, failures } = conformInputs(schema, type, call.news, env);
    if (failures.length > 0 || !this.#code?.check || containsUnknown(inputs)) return { inputs, failures };
    return this.#run(call, [inputs, call.olds], async (code, request, texts) => {
      const hasPrevious = Object.keys(call.olds).length > 0 && !containsUnknown(call.olds);
      const previousInputs = hasPrevious ? toPlainObject(call.olds) : undefined;
      const checked = await code.check!({ ...request, inputs: toPlainObject(inputs), previousInputs });
      const masked = checked?.failures?.map(({ property, reason }) => ({ property, reason: texts.mask(reason) }));
      if (!checked?.inputs) return { inputs, failures: masked };
      const rewritten = restoreSecrets(await fromPlainObject(checked.inputs), { like: inputs, texts });
      return { inputs: markSchemaSecrets(schema, type, rewritten), failures: masked };
    });
  }

  #compare(state: PropertyMap, olds: PropertyMap, news: PropertyMap): Changes {
    const { schema, resource } = this.#shape;
    const changed = changedInputs(olds, news);
    const canUpdate = !this.#code || this.#code.update !== undefined;
    const replace = canUpdate ? replacingInputs(schema, resource.inputProperties ?? {}, olds, news) : changed;
    const mustStartOver = state[INCOMPLETE] === true && !canUpdate && replace.length === 0;
    const deleteBeforeReplace = this.#code?.deleteBeforeReplace ?? false;
    return { changed, replace: mustStartOver ? ["id"] : replace, deleteBeforeReplace };
  }

  async diff(call: Wire.DiffRequest): Promise<Wire.DiffResponseInit> {
    const { id, olds: state, news } = call;
    const olds = this.#shape.savedInputs(state, call.oldInputs);
    const location = await this.#locate(call, olds, state);
    const { whereabouts, former } = location;
    if (whereabouts === "left-behind") this.#leftBehind.add(call.urn);
    if (whereabouts === "unsure") await this.#locator.warnThatItStays(call.urn, former);
    const compared = this.#compare(state, olds, news);
    let corrected: Partial<Changes> | void = undefined;
    if (this.#code?.diff && !containsUnknown(news)) {
      corrected = await this.#run({ ...call, former }, [news, olds, state], async (code, request) => {
        return code.diff!({
          ...request,
          ...compared,
          id,
          inputs: toPlainObject(news),
          previous: plainSaved(olds, state),
          savedSecrets: secretNames(state),
        });
      });
    }
    const changed = corrected?.changed ?? compared.changed;
    const stillReplacing = compared.replace.filter((name) => name === "id" || changed.includes(name));
    const movedBy = whereabouts === "left-behind" ? Object.keys(former) : [];
    const replaces = [...(corrected?.replace ?? stillReplacing), ...movedBy];
    const mustGoFirst = this.#locator.isEasilyMistaken(location) && mayRepeatId(id, call.urn, news);
    // An update is the only way to have a value that became secret encrypted among the outputs too.
    const diffs = [...new Set([...changed, ...replaces, ...remarkedInputs(olds, news)])];
    return {
      changes: diffs.length > 0 || state[INCOMPLETE] === true ? "some" : "none",
      diffs,
      replaces,
      deleteBeforeReplace: mustGoFirst || (corrected?.deleteBeforeReplace ?? compared.deleteBeforeReplace),
    };
  }

  async create(call: Wire.CreateRequest): Promise<Wire.CreateResponseInit> {
    const inputs = call.properties;
    if (call.preview) return { properties: this.#shape.preview(inputs, {}) };
    return this.#run(call, [inputs], async (code, request, texts) => {
      const outcome = await attempt(() => code.create({ ...request, inputs: toPlainObject(inputs) }));
      const id = usableId((outcome.failure ?? outcome.result)?.id);
      if (id === undefined) throw createdWithoutId(outcome.failure && texts.mask(describeFailure(outcome.failure)));
      if (texts.occurIn(id)) request.log.warn("The resource's ID holds a secret, and IDs are saved in the clear.");
      const settings = this.#locator.output({}, this.#leftBehind.has(call.urn));
      return { id, properties: await this.#stateAfter(outcome, { id, inputs, texts, saved: {}, kept: {}, settings }) };
    });
  }

  async update(call: Wire.UpdateRequest): Promise<Wire.UpdateResponseInit> {
    const { id, olds: state, news } = call;
    const olds = this.#shape.savedInputs(state, call.oldInputs);
    const kept = this.#shape.savedOutputs(state, olds);
    const changed = state[INCOMPLETE] === true ? inputNames(olds, news) : changedInputs(olds, news);
    const onlyRemarked = changed.length === 0 && remarkedInputs(olds, news).length > 0;
    if (call.preview) {
      const known = pick(kept, (name) => onlyRemarked || this.#code?.stableOutputs?.includes(name) === true);
      return { properties: this.#shape.preview(news, known) };
    }
    const { former } = await this.#locate(call, olds, state);
    const settings = this.#locator.output(former);
    return this.#run({ ...call, former }, [news, olds, state], async (code, request, texts) => {
      const outcome = await attempt(() => {
        if (onlyRemarked && !code.updatesForSecrecy) return undefined;
        return code.update?.({
          ...request,
          id,
          inputs: toPlainObject(news),
          previous: plainSaved(olds, state),
          changed,
        });
      });
      return { properties: await this.#stateAfter(outcome, { id, inputs: news, texts, saved: state, kept, settings }) };
    });
  }

  /** The object has been made or changed by now, so whatever goes wrong, the error tells the engine to save it. */
  async #stateAfter({ result, failure }: Outcome, change: Change): Promise<PropertyMap> {
    const { id, inputs, texts, saved, kept, settings } = change;
    let properties = this.#shape.state(inputs, kept, texts);
    let problem: unknown = failure;
    try {
      const converted = await salvagePlainObject((failure ?? result)?.outputs);
      problem ??= converted.problem;
      const carried = result && !problem ? {} : kept;
      const outputs = this.#shape.withRequiredOutputs({ ...carried, ...converted.values }, saved);
      properties = this.#shape.state(inputs, outputs, texts, result?.secretOutputs);
    } catch (error) {
      problem ??= error;
    }
    if (problem) throw savedAnyway(problem, texts, id, { ...properties, ...settings });
    return { ...properties, ...settings };
  }

  async read(call: Wire.ReadRequest): Promise<Wire.ReadResponseInit> {
    const { id, properties: state } = call;
    const { schema } = this.#shape;
    const isSaved = Object.keys(state).length > 0;
    if (!this.#code) return { id, properties: this.#shape.preview({}, state) };
    if (!this.#code.read) {
      // A resource of the first release learns here where it is.
      if (isSaved) return { id, properties: { ...this.#locator.output({}), ...state }, inputs: call.inputs };
      throw new RpcError(RpcCode.invalidArgument, "This kind of resource cannot be imported or looked up by its ID.");
    }
    const olds = this.#shape.savedInputs(state, call.inputs);
    const { former } = await this.#locate(call, olds, state);
    return this.#run({ ...call, former }, [olds, state], async (code, request, texts) => {
      const found = await code.read!({ ...request, id, previous: isSaved ? plainSaved(olds, state) : undefined });
      if (!found) return {};
      const unread = pick(olds, (name) => !Object.hasOwn(found.inputs ?? {}, name));
      const given = this.#shape.withRequiredInputs(await fromPlainObject(found.inputs), olds);
      const read = restoreSecrets(given, { like: olds, texts });
      const inputs = markSchemaSecrets(schema, this.#shape.inputType, { ...unread, ...read });
      const outputs = this.#shape.withRequiredOutputs(await fromPlainObject(found.outputs), state);
      const fresh = this.#shape.state(inputs, outputs, texts, found.secretOutputs);
      const properties = { ...keepSecret(fresh, state), ...pick(state, (name) => name === INCOMPLETE) };
      return { id: usableId(found.id) ?? id, inputs, properties: { ...properties, ...this.#locator.output(former) } };
    });
  }

  async delete(call: Wire.DeleteRequest): Promise<void> {
    const inputs = this.#shape.savedInputs(call.properties, call.oldInputs);
    const { former } = await this.#locate(call, inputs, call.properties);
    await this.#run({ ...call, former }, [inputs, call.properties], async (code, request) => {
      return code.delete?.({ ...request, id: call.id, ...plainSaved(inputs, call.properties) });
    });
  }
}

/** Any other error means that nothing has changed, and is thrown on. */
async function attempt<T>(work: () => T | void | Promise<T | void>): Promise<Outcome<T>> {
  try {
    return { result: (await work()) ?? undefined };
  } catch (error) {
    if (PartialFailure.isInstance(error)) return { failure: error };
    throw error;
  }
}
