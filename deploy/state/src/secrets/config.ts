// Moves the secrets of an update's config to another key.
import { isSecure, type ConfigMap, type ConfigValue } from "@purlin/protocol/stored-config";
import { reencryptAll } from "./batches.js";
import type { Crypter } from "./model.js";

function mapCiphertexts(value: ConfigValue, convert: (ciphertext: string) => string): ConfigValue {
  if (typeof value !== "object" || value === null) return value;
  if (isSecure(value)) return { secure: convert(value.secure) };
  if (Array.isArray(value)) return value.map((item: ConfigValue) => mapCiphertexts(item, convert));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapCiphertexts(item, convert)]));
}

/** A secret that no key opens stays as it is. */
export async function reencryptConfig(
  config: ConfigMap,
  crypter: Crypter,
  earlierKeys: Iterable<Crypter>,
): Promise<ConfigMap> {
  const ciphertexts: string[] = [];
  for (const value of config.values()) mapCiphertexts(value, (ciphertext) => String(ciphertexts.push(ciphertext)));
  const renewed = await reencryptAll(crypter, earlierKeys, ciphertexts);
  const renew = (ciphertext: string): string => renewed.get(ciphertext) ?? ciphertext;
  return new Map([...config].map(([key, value]) => [key, mapCiphertexts(value, renew)]));
}
