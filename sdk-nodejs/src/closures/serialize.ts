import { RunError } from "../errors.js";
import type { SerializedFunction, SerializeFunctionArgs } from "../runtime/closures.js";
import { currentStore } from "../scope/store.js";
import { isSettingReader, mayRead, readerWithout, secretKeys } from "./captured-config.js";
import { secretFinder } from "./captured-secrets.js";
import { counterpartsIn } from "./counterparts.js";
import { publishedSdkFor, type Entry, type Intercept, type PublishedSdk } from "./published-sdk.js";

/** How Pulumi writes the root resource. Written out, it would bring along the whole stack and wait for its outputs. */
const ROOT_RESOURCE: Entry = { expr: "global.stackResource" };

interface Attempt {
  readonly result: SerializedFunction;
  readonly readsConfig: boolean;
}

async function serializeWithout(
  hiddenKeys: readonly string[],
  published: PublishedSdk,
  func: Function,
  args: SerializeFunctionArgs,
): Promise<Attempt> {
  const { stackResource } = currentStore();
  const counterpartOf = counterpartsIn(published);
  const holdsSecret = secretFinder();
  let holdsSecretText = false;
  let readsConfig = false;
  const intercept: Intercept = async (value, write) => {
    if (stackResource && value === stackResource) return ROOT_RESOURCE;
    holdsSecretText ||= holdsSecret(value);
    if (!isSettingReader(value)) return write(counterpartOf(value));
    readsConfig = true;
    return write(readerWithout(value, hiddenKeys));
  };
  const result = await published.serializeFunction(func, args, intercept);
  return { result: { ...result, containsSecrets: result.containsSecrets || holdsSecretText }, readsConfig };
}

/** `caller` is the file that asks, whose copy of the published SDK does the writing. */
export async function serializeClosure(
  caller: string | undefined,
  func: Function,
  args: SerializeFunctionArgs,
): Promise<SerializedFunction> {
  if (typeof func !== "function") throw new RunError(`serializeFunction takes a function, but got ${typeof func}.`);
  const published = publishedSdkFor(caller);
  const secrets = secretKeys();
  const { result, readsConfig } = await serializeWithout(secrets, published, func, args);
  const unread = secrets.filter((key) => !mayRead(result.text, key));
  if (!readsConfig || unread.length === secrets.length) return result;
  return (await serializeWithout(unread, published, func, args)).result;
}
