// Resources that do not exist. What a provider answers when it is asked to read one shows how it finds an object.
import { isList, isMap, revealSecrets, valuesEqual } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { objectIdOf } from "../providers/terraform/ids.js";

/** Under a reserved domain, in case the input is a host name. */
const NO_SUCH_NAME = "no-such-object.invalid";
const NO_SUCH_NUMBER = 2_147_483_646;
/** A suffix keeps the parts of an ID, which providers split without counting them. */
const NO_SUCH_ID = "-no-such-object";

/** The old resource, with made-up values for the inputs in which the other differs, and only the outputs they share. */
export function withDifferencesMadeUp(old: ResourceState, other: ResourceState): ResourceState {
  const inputs: Record<string, PropertyValue> = { ...old.inputs };
  const isShared = ([key, value]: [string, PropertyValue]): boolean =>
    (isInternal(key) && key in old.inputs) || areEqual(value, other.outputs[key]);
  const outputs = Object.fromEntries(Object.entries(old.outputs).filter(isShared));
  for (const key of Object.keys({ ...old.inputs, ...other.inputs })) {
    if (isInternal(key) || areEqual(old.inputs[key], other.inputs[key])) continue;
    const value = madeUp(old.inputs[key] ?? other.inputs[key] ?? null);
    inputs[key] = value;
    if (key in old.outputs || key in other.outputs) outputs[key] = value;
  }
  return { ...old, inputs, outputs };
}

export function withIdMadeUp(state: ResourceState): ResourceState {
  const id = `${objectIdOf(state)}${NO_SUCH_ID}`;
  return { ...state, id, outputs: "id" in state.outputs ? { ...state.outputs, id } : state.outputs };
}

/** Only a provider that gives back what it is sent finds this one. */
export function withAllMadeUp(state: ResourceState): ResourceState {
  const { id, inputs, outputs } = withIdMadeUp(state);
  const ownId = "id" in outputs && { id: outputs.id! };
  return { ...state, id, inputs: madeUpMembers(inputs), outputs: { ...madeUpMembers(outputs), ...ownId } };
}

function madeUp(given: PropertyValue): PropertyValue {
  const value = revealSecrets(given);
  if (typeof value === "string") return NO_SUCH_NAME;
  if (typeof value === "number") return NO_SUCH_NUMBER;
  // No third value of a flag exists, so it is left out.
  if (typeof value === "boolean") return null;
  if (isList(value)) return value.map(madeUp);
  return isMap(value) ? madeUpMembers(value) : value;
}

function madeUpMembers(map: PropertyMap): PropertyMap {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, isInternal(key) ? value : madeUp(value)]));
}

function isInternal(key: string): boolean {
  return key.startsWith("__");
}

function areEqual(left: PropertyValue | undefined, right: PropertyValue | undefined): boolean {
  return valuesEqual(revealSecrets(left ?? null), revealSecrets(right ?? null));
}
