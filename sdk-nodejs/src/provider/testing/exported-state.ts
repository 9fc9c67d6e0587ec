// Resources in the form of `stack export --show-secrets`.
import { readFileSync } from "node:fs";
import { fromJson, SECRET_SIGNATURE, SIGNATURE_KEY, toJson } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { isObject } from "@purlin/support";

export interface Stored {
  readonly urn: string;
  readonly id: string;
  readonly inputs: PropertyMap;
  readonly outputs: PropertyMap;
}

interface Exported {
  readonly urn: string;
  readonly id?: string;
  readonly custom?: boolean;
  readonly delete?: boolean;
  readonly external?: boolean;
  readonly inputs?: object;
  readonly outputs?: object;
}

const DEPLOYMENT_VERSION = 3;

function write(value: PropertyValue): JsonValue {
  return toJson(value, (secret) => ({
    [SIGNATURE_KEY]: SECRET_SIGNATURE,
    plaintext: JSON.stringify(write(secret.value)),
  }));
}

function parseWithSecrets(text: string): JsonValue {
  return JSON.parse(text, (_, value: JsonValue) => {
    if (!isObject(value) || value[SIGNATURE_KEY] !== SECRET_SIGNATURE) return value;
    if (typeof value.plaintext !== "string") {
      throw new Error("The state has an encrypted secret. Export a stack of test values with --show-secrets.");
    }
    return { [SIGNATURE_KEY]: SECRET_SIGNATURE, value: parseWithSecrets(value.plaintext) };
  }) as JsonValue;
}

function read(values: object = {}): PropertyMap {
  return fromJson(parseWithSecrets(JSON.stringify(values))) as PropertyMap;
}

export function exportState(resources: readonly (Stored & { readonly type: string })[]): object {
  const written = resources.map(({ urn, type, id, inputs, outputs }) => {
    return { urn, custom: true, id, type, inputs: write(inputs), outputs: write(outputs) };
  });
  return { version: DEPLOYMENT_VERSION, deployment: { resources: written } };
}

/** The custom resources that the stack manages and that `wanted` takes. The secrets of others may be encrypted. */
export function importState(state: string | object, wanted: (urn: string) => boolean): Stored[] {
  const parsed: unknown = typeof state === "string" ? JSON.parse(readFileSync(state, "utf8")) : state;
  const resources = (parsed as { deployment?: { resources?: Exported[] } } | null)?.deployment?.resources;
  if (!Array.isArray(resources)) {
    throw new Error("That is not exported state. Make it with `exportState` or `purlin stack export --show-secrets`.");
  }
  const managed = resources.filter((each) => each.custom && !each.delete && !each.external && wanted(each.urn));
  return managed.map(({ urn, id = "", inputs, outputs }) => ({
    urn,
    id,
    inputs: read(inputs),
    outputs: read(outputs),
  }));
}
