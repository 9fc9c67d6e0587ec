// A server keeps events and states as clients send them, so no field is sure to have its type.
import type { Urn } from "@purlin/protocol/urn";
import { fromJson, makeSecret, SECRET_SIGNATURE, SIGNATURE_KEY } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { isObject, type JsonObject } from "@purlin/support";

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asText = (value: unknown): string => (typeof value === "string" ? value : "");
export const asUrn = (value: unknown): Urn | undefined => (asText(value) || undefined) as Urn | undefined;

export function asTexts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

const isSecretMark = (value: unknown): boolean => isObject(value) && value[SIGNATURE_KEY] === SECRET_SIGNATURE;

function withEmptySecrets(value: unknown): unknown {
  if (isSecretMark(value)) return { [SIGNATURE_KEY]: SECRET_SIGNATURE, value: null };
  if (Array.isArray(value)) return value.map(withEmptySecrets);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withEmptySecrets(member)]));
}

function asValue(json: unknown): PropertyValue {
  try {
    return fromJson(withEmptySecrets(json) as JsonValue);
  } catch {
    return "[unreadable]";
  }
}

/** A secret keeps its mark and nothing else. */
export function asProperties(json: unknown): PropertyMap {
  if (isSecretMark(json)) return { value: makeSecret(null) };
  return Object.fromEntries(Object.entries(asObject(json)).map(([key, member]) => [key, asValue(member)]));
}

/** From a state or an event. */
export function asResource(json: unknown): ResourceState {
  const fields = asObject(json);
  return {
    urn: asText(fields.urn) as Urn,
    type: asText(fields.type),
    id: asText(fields.id) || undefined,
    parent: asUrn(fields.parent),
    provider: asText(fields.provider) || undefined,
    dependencies: asTexts(fields.dependencies) as Urn[],
    inputs: asProperties(fields.inputs),
    outputs: asProperties(fields.outputs),
    custom: fields.custom === true,
    delete: fields.delete === true,
    external: fields.external === true,
    pendingReplacement: fields.pendingReplacement === true,
    protect: fields.protect === true,
    retainOnDelete: fields.retainOnDelete === true,
    taint: fields.taint === true,
    initErrors: asTexts(fields.initErrors),
    hideDiff: asTexts(fields.hideDiff ?? fields.hideDiffs),
    created: asText(fields.created) || undefined,
    modified: asText(fields.modified) || undefined,
  };
}
