import { isSecure, type SecureValue } from "@purlin/protocol/stored-config";
import { escapeInJson, stringifyExact } from "@purlin/support";
import type { ConfigValue } from "./model.js";

export { isSecure };

export function holdsSecret(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return isSecure(value) || Object.values(value).some(holdsSecret);
}

type Leaf = null | string | number | bigint | boolean | SecureValue;

/** The same maps and lists, with each scalar and each ciphertext converted. */
export function mapLeaves<Result>(value: ConfigValue, convert: (leaf: Leaf) => Result): Result {
  if (typeof value !== "object" || value === null || isSecure(value)) return convert(value);
  if (Array.isArray(value)) return value.map((item: ConfigValue) => mapLeaves(item, convert)) as Result;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, convert)])) as Result;
}

export function mapSecrets(value: ConfigValue, convert: (ciphertext: string) => ConfigValue): ConfigValue {
  return mapLeaves<ConfigValue>(value, (leaf) => (isSecure(leaf) ? convert(leaf.secure) : leaf));
}

export function ciphertextsIn(values: Iterable<ConfigValue>): string[] {
  const found: string[] = [];
  for (const value of values) mapSecrets(value, (ciphertext) => found.push(ciphertext));
  return found;
}

const ESCAPED_BY_GO = /[<>&\u2028\u2029]/g;

/**
 * A decrypted value as a program reads it. A list or a map is JSON exactly as Go writes it, because providers get
 * this text as an input, and another spelling would show as a change.
 */
export function configText(value: ConfigValue): string {
  if (typeof value === "string") return value;
  return value === null ? "" : escapeInJson(stringifyExact(value, { sortKeys: true }), ESCAPED_BY_GO);
}

/** What `--path` makes of text: `true`, `false` and plain 64-bit integers get their type, and `0042` stays text. */
export function coerceText(text: string): ConfigValue {
  if (text === "true" || text === "false") return text === "true";
  if (!/^(0|-?[1-9]\d{0,19})$/.test(text)) return text;
  const integer = BigInt(text);
  if (integer < -(2n ** 63n) || integer >= 2n ** 64n) return text;
  return Number.isSafeInteger(Number(text)) ? Number(text) : integer;
}
