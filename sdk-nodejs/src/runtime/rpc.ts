// Values in the form that they have on the wire, as plain JSON, for libraries that handle it themselves.
import * as wire from "@purlin/protocol/values";
import { signedSecret, toPlain, toPlainProperties } from "../marshal/deserialize.js";
import * as marshal from "../marshal/serialize.js";
import type { Input, Inputs } from "../output/types.js";
import type { Resource } from "../resource/resource.js";
import { errorOf } from "../scope/failures.js";
import { Task } from "../scope/work.js";
import { isDryRun } from "./settings.js";

export const unknownValue = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
export const specialSigKey = "4dabf18193072939515e22adb298388d";
export const specialAssetSig = "c44067f5952c0a294b673a41bacd8c17";
export const specialArchiveSig = "0def7320c3a5731c473e5ecbe6d01bc7";
export const specialSecretSig = "1b47061264138c4ac30d75fd1eb44270";
export const specialResourceSig = "5cf8f73096256a8f31e491e813e4eb8e";
export const specialOutputValueSig = "d0e6a833031e9bbcd3f4e8bde6ca49a4";

export interface SerializationOptions {
  keepOutputValues?: boolean;
  excludeResourceReferencesFromDependencies?: boolean;
}

/** @internal Secrets stay in the clear, under their signature. */
export function toWireJson(value: wire.PropertyValue): any {
  return wire.toJson(value, (secret) => signedSecret(toWireJson(secret.value)) as wire.JsonValue);
}

function modeOf(opts: SerializationOptions = {}): marshal.SerializeMode {
  return { keepOutputValues: opts.keepOutputValues, referencesAreFree: opts.excludeResourceReferencesFromDependencies };
}

function rethrow(thrown: unknown): never {
  throw errorOf(thrown);
}

export async function serializeProperty(
  ctx: string,
  prop: Input<any>,
  dependentResources?: Set<Resource>,
  opts?: SerializationOptions,
): Promise<any> {
  const value = await marshal.serializeValue(prop, new Task(ctx), modeOf(opts), dependentResources).catch(rethrow);
  return value === undefined ? undefined : toWireJson(value);
}

export function serializeProperties(
  label: string,
  props: Inputs,
  opts?: SerializationOptions,
): Promise<Record<string, any>> {
  return serializeProperty(label, props, undefined, opts);
}

/** Leaves out `id` and `urn`, and also gives the resources that each property derives from. */
export async function serializeResourceProperties(
  label: string,
  props: Inputs,
  opts?: SerializationOptions,
): Promise<[Record<string, any>, Map<string, Set<Resource>>]> {
  const serialized = marshal.serializeProperties(props, new Task(label), modeOf(opts), ["id", "urn"]);
  const { properties, dependencies } = await serialized.catch(rethrow);
  return [toWireJson(properties), dependencies as Map<string, Set<Resource>>];
}

/** A value that holds a secret anywhere comes back as one secret. */
export function deserializeProperty(prop: any, keepUnknowns?: boolean): any {
  const { value, secret } = toPlain(wire.fromJson(prop), keepUnknowns || isDryRun());
  return secret ? signedSecret(value) : value;
}

export function deserializeProperties(outputsStruct: { toJavaScript(): any }, keepUnknowns?: boolean): Inputs {
  const properties = wire.fromJson(outputsStruct.toJavaScript()) as wire.PropertyMap;
  return toPlainProperties(properties, signedSecret, keepUnknowns || isDryRun());
}

export function isRpcSecret(obj: any): boolean {
  return obj?.[specialSigKey] === specialSecretSig;
}

export function unwrapRpcSecret(obj: any): any {
  return isRpcSecret(obj) ? obj.value : obj;
}
