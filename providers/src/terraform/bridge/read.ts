// The engine's `read` is a refresh, an import, a `get`, or the take-over of an object from Terraform.
import type { ReadRequest, ReadResponseInit } from "@purlin/protocol/messages";
import { getProperty, revealSecrets, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { fieldNamed } from "../schema/shapes.js";
import { keepOrder } from "../values/compare.js";
import { fromProperties } from "../values/from-properties.js";
import { withoutComputed } from "../values/inputs.js";
import { keepSecrets } from "../values/secrets.js";
import type { Instance, MemberCalls } from "./calls.js";
import { fileDigests } from "./edited-files.js";
import { importedInputs } from "./imported-inputs.js";
import { idOf, isSavedState, loadInstance, saveInstance } from "./saved-state.js";
import { isTakeOver, takeOver } from "./take-over.js";
import { instanceWithTimeout, withOwnTimeouts } from "./timeouts.js";

const GONE: ReadResponseInit = { id: "" };

/** Each input whose output has drifted takes the value that was found. */
function driftedInputs(calls: MemberCalls, inputs: PropertyMap, before: PropertyMap, after: PropertyMap): PropertyMap {
  const found = withoutComputed(calls.shape, after);
  const plain = (outputs: PropertyMap, key: string): PropertyMap[string] =>
    revealSecrets(getProperty(outputs, key) ?? null);
  const entries = Object.entries(inputs).map(([key, value]) => {
    const hasDrifted = !valuesEqual(plain(before, key), plain(after, key));
    return [key, hasDrifted ? (getProperty(found, key) ?? null) : value] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

async function refresh(calls: MemberCalls, request: ReadRequest): Promise<ReadResponseInit> {
  const { properties: saved, inputs = {}, timeout } = request;
  const prior = await loadInstance(calls, saved);
  const found = await calls.read(instanceWithTimeout(calls, prior, "read", timeout));
  if (!found) {
    calls.folder.refuseLeftBehind(prior.state, prior.folder, calls.reporting.mask);
    return GONE;
  }
  // A set in another order is the same set, and should not show as drift.
  const state = keepOrder(calls.shape, withOwnTimeouts(found.state, prior.state, timeout), prior.state);
  // A resource that was saved with no digests is taken to be made from today's files.
  const files = prior.files ?? (await fileDigests(calls, state));
  const instance = { ...found, state, tainted: prior.tainted, files };
  const properties = keepSecrets(saveInstance(calls, instance, inputs), saved);
  const id = idOf(calls.shape, found.state) ?? request.id;
  return { id, properties, inputs: driftedInputs(calls, inputs, saved, properties) };
}

/** With the values that were given to `get`, a resource can be read even if it cannot be imported. */
function givenInstance(calls: MemberCalls, { id, properties }: ReadRequest): Instance {
  const { config } = fromProperties(calls.shape, properties);
  const hasTextId = fieldNamed(calls.shape, "id")?.shape.kind === "string";
  return { state: hasTextId ? { ...config, id } : config, privateData: new Uint8Array() };
}

async function lookUp(calls: MemberCalls, request: ReadRequest): Promise<ReadResponseInit> {
  const hasValues = Object.values(request.properties).some((value) => value !== null);
  const start = hasValues ? givenInstance(calls, request) : await calls.import(request.id);
  const found = start && (await calls.read(start));
  if (!found) return GONE;
  return {
    id: idOf(calls.shape, found.state) ?? request.id,
    properties: saveInstance(calls, found, request.properties),
    inputs: await importedInputs(calls, found),
  };
}

export function readResource(calls: MemberCalls, request: ReadRequest): Promise<ReadResponseInit> {
  if (isTakeOver(request)) return takeOver(calls, request);
  return isSavedState(request.properties) ? refresh(calls, request) : lookUp(calls, request);
}
