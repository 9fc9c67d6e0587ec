// A resource's properties as a policy sees them, and the way back from a remediation.
import * as wire from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { builtInKind, setEntry } from "../markers.js";
import { signedSecret, toPlain } from "../marshal/deserialize.js";
import { serializeProperties } from "../marshal/serialize.js";
import { isOutput } from "../output/output.js";
import { toWireJson } from "../runtime/rpc.js";
import { Task } from "../scope/work.js";

type Path = readonly (string | number)[];

/** Thrown when a policy reads a value that a preview cannot know. Let it pass. */
export class UnknownValueError extends Error {
  constructor(
    readonly unknownTypeSentinel: string,
    readonly props: string[],
  ) {
    super(`"${props.join(".")}" is not known until the update`);
  }
}

/** Marks a value in a remediation as secret. */
export class Secret {
  constructor(public value: any) {}
}

const guards = new WeakSet<object>();
/** Assets go back as they came, with their hashes. */
const originals = new WeakMap<object, PropertyValue>();

function guard(target: object, key: string, path: Path): void {
  const get = (): never => {
    throw new UnknownValueError(wire.UNKNOWN_TEXT, path.map(String));
  };
  const set = (value: unknown): void => {
    Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
  };
  guards.add(get);
  Object.defineProperty(target, key, { get, set, enumerable: true, configurable: true });
}

function present(value: PropertyValue, path: Path): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (wire.isSpecial(value)) {
    const blob = toPlain(value).value;
    if (typeof blob === "object" && blob !== null) originals.set(blob, value);
    return blob;
  }
  const copy = (wire.isList(value) ? [] : {}) as Record<string, unknown>;
  for (const [key, member] of Object.entries(value)) {
    if (wire.isUnknown(member)) guard(copy, key, [...path, key]);
    else setEntry(copy, key, present(member, [...path, key]));
  }
  return copy;
}

/** @internal A fresh copy, so that one policy's changes never reach another. */
export function toPolicyProps(properties: PropertyMap): Record<string, any> {
  const plain = wire.downgrade(properties, { secrets: false, resources: false, outputs: false });
  return present(plain, []) as Record<string, any>;
}

/** For unit tests: a copy of `value` in which reading the text that stands for an unknown throws, as in a preview. */
export function unknownCheckingProxy<T>(value: T): T {
  return present(wire.fromJson(value as wire.JsonValue), []) as T;
}

function unguard(value: unknown, ancestors: readonly object[]): unknown {
  // The serializer explains what is wrong with a cycle or with a value that is not plain data.
  if (typeof value !== "object" || value === null || ancestors.includes(value) || isOutput(value)) return value;
  if (value instanceof Secret) return signedSecret(unguard(value.value, [...ancestors, value]));
  if (originals.has(value)) return toWireJson(originals.get(value)!);
  if (!["Object", "Array"].includes(builtInKind(value))) return value;
  const copy = (Array.isArray(value) ? [] : {}) as Record<string, unknown>;
  for (const key of Object.keys(value)) {
    const getter = Reflect.get(Object.getOwnPropertyDescriptor(value, key)!, "get") as object;
    setEntry(
      copy,
      key,
      guards.has(getter) ? wire.UNKNOWN_TEXT : unguard(Reflect.get(value, key), [...ancestors, value]),
    );
  }
  return copy;
}

/** @internal The engine marks again whatever was secret before. */
export async function fromPolicyProps(props: object): Promise<PropertyMap> {
  return (await serializeProperties(unguard(props, []) as object, new Task("the remediated inputs"))).properties;
}
