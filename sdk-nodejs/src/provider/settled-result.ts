// A dynamic provider's result may hold Outputs, which is how it marks a secret.
import { UNKNOWN_TEXT } from "@purlin/protocol/values";
import { builtInKind, hasMarker, isThenable } from "../markers.js";
import { signedSecret } from "../marshal/deserialize.js";
import { isOutput, stateOf } from "../output/output.js";

/** The members of a result, or of an error, that hold a resource's properties. Nothing else can be secret. */
const PROPERTY_MAPS = ["outs", "props", "inputs", "properties"];

interface Settled {
  readonly value: unknown;
  readonly secret: boolean;
}

class Cycle extends Error {}

/** What stands behind any number of Outputs and promises. Its members may be more of them. */
async function settleOuter(given: unknown): Promise<Settled> {
  if (isThenable(given)) return settleOuter(await given);
  if (!isOutput(given)) return { value: given, secret: false };
  const { value, known, secret, failure } = await stateOf(given);
  if (failure) throw failure.error;
  return { value: known ? value : UNKNOWN_TEXT, secret };
}

function hasMembers(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  return builtInKind(value) === "Object" && !("toJSON" in value) && !hasMarker(value, "__pulumiResource");
}

async function mapEntries(
  entries: Iterable<readonly [unknown, unknown]>,
  convert: (member: unknown, key: string) => Promise<unknown>,
): Promise<object> {
  const converted: [string, unknown][] = [];
  for (const [key, member] of entries) converted.push([String(key), await convert(member, String(key))]);
  return Object.fromEntries(converted);
}

async function settleMembers(value: unknown, around: readonly unknown[]): Promise<unknown> {
  if (around.includes(value)) throw new Cycle();
  const settle = (member: unknown): Promise<unknown> => settleProperty(member, false, [...around, value]);
  if (Array.isArray(value) || value instanceof Set) return Promise.all([...value].map(settle));
  if (value instanceof Map) return mapEntries(value, settle);
  return hasMembers(value) ? mapEntries(Object.entries(value), settle) : value;
}

async function settleProperty(given: unknown, inSecret: boolean, around: readonly unknown[]): Promise<unknown> {
  const { value, secret } = await settleOuter(given);
  const settled = await settleMembers(value, around);
  return (secret || inSecret) && settled !== undefined ? signedSecret(settled) : settled;
}

/** Properties are a map on the wire, so where they are secret as a whole each is marked. */
async function settleProperties(given: unknown, inSecret: boolean): Promise<unknown> {
  const { value, secret } = await settleOuter(given);
  if (!hasMembers(value) && !(value instanceof Map)) return value;
  const entries = value instanceof Map ? value : Object.entries(value);
  return mapEntries(entries, (member) =>
    settleProperty(member, secret || inSecret, [value]).catch((error: unknown) => {
      // It stays for JSON to refuse, so that the other properties can still be saved.
      if (error instanceof Cycle) return member;
      throw error;
    }),
  );
}

/** The result with no Output or promise in it, and each secret property under its signature. */
export async function settleResult(result: unknown): Promise<unknown> {
  const { value, secret } = await settleOuter(result);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return mapEntries(Object.entries(value), async (member, key) => {
    return PROPERTY_MAPS.includes(key) ? settleProperties(member, secret) : (await settleOuter(member)).value;
  });
}
