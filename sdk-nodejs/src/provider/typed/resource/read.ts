// Serves refresh, import and `get`.
import type { ReadRequest, ReadResponseInit } from "@purlin/protocol/messages";
import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { revealSecrets, type PropertyMap } from "@purlin/protocol/values";
import { usableId } from "../../created-id.js";
import type { Found } from "../../resource-definition.js";
import { markSchemaSecrets } from "../conform.js";
import { keepSavedEmptiness } from "../empty-collections.js";
import { fromPlainObject, type PlainObject } from "../plain.js";
import { INCOMPLETE, keepSecret, pick, READS_FORMER_NAMES } from "../resource-state.js";
import { restoreSecrets, type SecretTexts } from "../secrets.js";
import { keepSavedOrder } from "../unordered.js";
import { plainSaved, type ResourceKind } from "./kind.js";
import { withoutMarks, type SavedResource } from "./saved-form.js";

async function asFound(
  { shape }: ResourceKind,
  found: Found<PlainObject, PlainObject>,
  saved: SavedResource,
  texts: SecretTexts,
): Promise<SavedResource> {
  const { schema, inputType, resource } = shape;
  const unread = pick(saved.inputs, (name) => !Object.hasOwn(found.inputs ?? {}, name));
  const given = shape.withRequiredInputs(await fromPlainObject(found.inputs), saved.inputs);
  // An import has nothing saved to keep, and shows all that was found.
  const keepSavedForm = Object.keys(saved.state).length > 0 ? keepSavedEmptiness : keepSavedOrder;
  const answered = pick(saved.inputs, (name) => !Object.hasOwn(unread, name));
  const inSavedForm = keepSavedForm(schema, inputType, given, revealSecrets(answered) as PropertyMap);
  const read = restoreSecrets(inSavedForm, { like: saved.inputs, texts });
  const marked = markSchemaSecrets(schema, inputType, { ...unread, ...read });
  const inputs = keepSavedOrder(schema, inputType, marked, saved.inputs);
  const outputs = shape.withRequiredOutputs(await fromPlainObject(found.outputs), saved.state);
  const fresh = keepSecret(shape.state(inputs, outputs, texts, found.secretOutputs), saved.state);
  const state = keepSavedOrder(schema, resource, fresh, saved.state);
  return { inputs, state: { ...state, ...pick(saved.state, (name) => name === INCOMPLETE) } };
}

export async function read(kind: ResourceKind, call: ReadRequest): Promise<ReadResponseInit> {
  const { id } = call;
  const isSaved = Object.keys(withoutMarks(call.properties)).length > 0;
  if (!kind.code) return { id, properties: kind.shape.preview({}, call.properties) };
  if (!kind.code.read) {
    // A resource of the first release learns here where it is.
    if (isSaved) return { id, properties: { ...kind.locator.output({}), ...call.properties }, inputs: call.inputs };
    throw new RpcError(RpcCode.invalidArgument, "This kind of resource cannot be imported or looked up by its ID.");
  }
  const saved = isSaved
    ? await kind.saved.open(id, call.properties, call.inputs)
    : { inputs: withoutMarks(call.inputs ?? {}), state: {} };
  const { former } = await kind.locate(call, saved);
  return kind.run({ ...call, former }, [saved.inputs, saved.state], async (code, request, texts) => {
    const found = await code.read!({ ...request, id, previous: isSaved ? plainSaved(saved) : undefined });
    if (!found) return {};
    const { inputs, state } = await asFound(kind, found, saved, texts);
    const sdkMark = pick(call.inputs ?? {}, (name) => name === READS_FORMER_NAMES);
    return {
      id: usableId(found.id) ?? id,
      inputs: isSaved ? { ...kind.saved.inputsToSave(inputs), ...sdkMark } : kind.saved.inputsToPrint(inputs),
      properties: { ...kind.saved.stateToSave(state), ...kind.locator.output(former) },
    };
  });
}
