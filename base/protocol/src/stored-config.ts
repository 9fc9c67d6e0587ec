// Config as stack files and history entries hold it.
import { isObject } from "@purlin/support";

/** A map whose only key is `secure` is a ciphertext. */
export type ConfigValue =
  null | string | number | bigint | boolean | readonly ConfigValue[] | { readonly [key: string]: ConfigValue };

/** By full key, such as `aws:region`. */
export type ConfigMap = ReadonlyMap<string, ConfigValue>;

export type SecureValue = { readonly secure: string };

export function isSecure(value: unknown): value is SecureValue {
  return isObject(value) && typeof value.secure === "string" && Object.keys(value).length === 1;
}
