// Between property values and the plain data that a provider's author works with.
import {
  checkDepth,
  formatPropertyPath,
  isArchive,
  isAsset,
  isList,
  isMap,
  isOutputValue,
  isResourceReference,
  isSecret,
  setProperty,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";

export type PlainObject = Record<string, unknown>;

type Host = typeof import("../../host/index.js");

/** Only assets need the rest of the SDK, and most providers have none. */
function sdkHost(): Host {
  return require("../../host/index.js") as Host;
}

/** An old asset comes as a hash alone, which the SDK's classes cannot hold. Handed back, it must be what it was. */
const receivedAssets = new WeakMap<object, PropertyValue>();

function toPlainAsset(value: PropertyValue): unknown {
  const plain = sdkHost().toPlain(value).value as object;
  receivedAssets.set(plain, value);
  return plain;
}

function toPlainValue(value: PropertyValue): unknown {
  if (isSecret(value) || isOutputValue(value)) return toPlainValue(value.value);
  if (isList(value)) return value.map(toPlainValue);
  if (isMap(value)) return toPlainObject(value);
  if (isResourceReference(value)) return value.id ?? value.urn;
  return isAsset(value) || isArchive(value) ? toPlainAsset(value) : value;
}

/** A copy, which the author may change, with secrets in the clear. */
export function toPlainObject(map: PropertyMap): PlainObject {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, toPlainValue(value)]));
}

function cannotSave(path: PropertyPath, what: string): Error {
  return new Error(`The provider returned ${what} as ${formatPropertyPath(path)}, and only plain data can be saved.`);
}

async function fromPlainValue(value: unknown, path: PropertyPath, parents: readonly object[]): Promise<PropertyValue> {
  if (value === undefined || value === null) return null;
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value;
  if (typeof value !== "object")
    throw cannotSave(path, typeof value === "number" ? String(value) : `a ${typeof value}`);
  if (parents.includes(value)) throw cannotSave(path, "an object that holds itself");
  checkDepth(path.length);
  if ("__pulumiAsset" in value || "__pulumiArchive" in value) {
    const received = receivedAssets.get(value);
    return received ?? (await sdkHost().serializeValue(value, { label: formatPropertyPath(path) })) ?? null;
  }
  const inside = [...parents, value];
  if (Array.isArray(value)) {
    return Promise.all(Array.from(value, (item, index) => fromPlainValue(item, [...path, index], inside)));
  }
  const builtIn = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (builtIn !== "Object") throw cannotSave(path, `a ${builtIn}`);
  const result: Record<string, PropertyValue> = {};
  for (const [key, member] of Object.entries(value)) {
    if (member !== undefined) setProperty(result, key, await fromPlainValue(member, [...path, key], inside));
  }
  return result;
}

export interface Converted {
  readonly values: PropertyMap;
  /** Why a member was left out. The others must still be saved, since the object they describe exists. */
  readonly problem?: Error;
}

export async function salvagePlainObject(object: object | undefined): Promise<Converted> {
  const values: Record<string, PropertyValue> = {};
  let problem: Error | undefined;
  for (const [key, member] of Object.entries(object ?? {})) {
    try {
      if (member !== undefined) setProperty(values, key, await fromPlainValue(member, [key], []));
    } catch (error) {
      problem ??= error as Error;
    }
  }
  return { values, problem };
}

export async function fromPlainObject(object: object | undefined): Promise<PropertyMap> {
  const { values, problem } = await salvagePlainObject(object);
  if (problem) throw problem;
  return values;
}
