// The calls that change an object.
import type * as Wire from "@purlin/protocol/messages";
import type { PropertyMap } from "@purlin/protocol/values";
import { createdWithoutId, usableId } from "../../created-id.js";
import { describeFailure, initFailed } from "../../failure.js";
import { PartialFailure } from "../../partial-failure.js";
import type { Updated } from "../../resource-definition.js";
import { inputNames } from "../changes.js";
import { salvagePlainObject, toPlainObject, type PlainObject } from "../plain.js";
import { INCOMPLETE, pick } from "../resource-state.js";
import type { SecretTexts } from "../secrets.js";
import { keepSavedOrder } from "../unordered.js";
import { compare } from "./diff.js";
import { plainSaved, type ResourceKind } from "./kind.js";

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

/** Any other error means that nothing has changed, and is thrown on. */
async function attempt<T>(work: () => T | void | Promise<T | void>): Promise<Outcome<T>> {
  try {
    return { result: (await work()) ?? undefined };
  } catch (error) {
    if (PartialFailure.isInstance(error)) return { failure: error };
    throw error;
  }
}

/** The object has been made or changed by now, so whatever goes wrong, the error tells the engine to save it. */
async function stateAfter(kind: ResourceKind, { result, failure }: Outcome, change: Change): Promise<PropertyMap> {
  const { shape } = kind;
  const { id, inputs, texts, saved, kept, settings } = change;
  let state = shape.state(inputs, kept, texts);
  let problem: unknown = failure;
  try {
    const converted = await salvagePlainObject((failure ?? result)?.outputs);
    problem ??= converted.problem;
    const carried = result && !problem ? {} : kept;
    const outputs = shape.withRequiredOutputs({ ...carried, ...converted.values }, saved);
    state = keepSavedOrder(
      shape.schema,
      shape.resource,
      shape.state(inputs, outputs, texts, result?.secretOutputs),
      kept,
    );
  } catch (error) {
    problem ??= error;
  }
  const properties = { ...kind.saved.stateToSave(state), ...settings };
  if (!problem) return properties;
  throw initFailed(texts.mask(describeFailure(problem)), { id, properties: { ...properties, [INCOMPLETE]: true } });
}

export async function create(kind: ResourceKind, call: Wire.CreateRequest): Promise<Wire.CreateResponseInit> {
  const inputs = kind.saved.checked(call.properties);
  if (call.preview) return { properties: kind.saved.stateToSave(kind.shape.preview(inputs, {})) };
  return kind.run(call, [inputs], async (code, request, texts) => {
    const outcome = await attempt(() => code.create({ ...request, inputs: toPlainObject(inputs) }));
    const id = usableId((outcome.failure ?? outcome.result)?.id);
    if (id === undefined) throw createdWithoutId(outcome.failure && texts.mask(describeFailure(outcome.failure)));
    if (texts.occurIn(id)) request.log.warn("The resource's ID holds a secret, and IDs are saved in the clear.");
    const settings = kind.locator.output({}, kind.leftBehind.has(call.urn));
    return { id, properties: await stateAfter(kind, outcome, { id, inputs, texts, saved: {}, kept: {}, settings }) };
  });
}

export async function update(kind: ResourceKind, call: Wire.UpdateRequest): Promise<Wire.UpdateResponseInit> {
  const { id } = call;
  if (call.preview && !kind.knowsItsUpgrades)
    return { properties: kind.shape.preview(kind.saved.checked(call.news), {}) };
  const saved = await kind.saved.open(id, call.olds, call.oldInputs);
  const { inputs: olds, state } = saved;
  if (kind.onlyOutdated.has(call.urn)) return { properties: kind.saved.stateToSave(state) };
  const news = kind.saved.withIgnored(kind.saved.checked(call.news), call.ignoreChanges, saved);
  const kept = kind.shape.savedOutputs(state, olds);
  const compared = compare(kind, saved, news);
  const changed = state[INCOMPLETE] === true ? inputNames(olds, news) : compared.changed;
  const onlyRemarked = changed.length === 0 && compared.remarked.length > 0;
  if (call.preview) {
    const known = pick(kept, (name) => onlyRemarked || kind.code?.stableOutputs?.includes(name) === true);
    return { properties: kind.saved.stateToSave(kind.shape.preview(news, known)) };
  }
  const { former } = await kind.locate(call, saved);
  const settings = kind.locator.output(former);
  return kind.run({ ...call, former }, [news, olds, state], async (code, request, texts) => {
    const outcome = await attempt(() => {
      if (onlyRemarked && !code.updatesForSecrecy) return undefined;
      return code.update?.({ ...request, id, inputs: toPlainObject(news), previous: plainSaved(saved), changed });
    });
    return { properties: await stateAfter(kind, outcome, { id, inputs: news, texts, saved: state, kept, settings }) };
  });
}

export async function remove(kind: ResourceKind, call: Wire.DeleteRequest): Promise<void> {
  const saved = await kind.saved.open(call.id, call.properties, call.oldInputs);
  const { former } = await kind.locate(call, saved);
  await kind.run({ ...call, former }, [saved.inputs, saved.state], async (code, request) => {
    return code.delete?.({ ...request, id: call.id, ...plainSaved(saved) });
  });
}
