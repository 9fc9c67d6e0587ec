// Property values as a checkpoint holds them.
import * as values from "@purlin/protocol/values";
import { Secret, SECRET_SIGNATURE, SIGNATURE_KEY, type PropertyValue } from "@purlin/protocol/values";
import { type JsonObject } from "@purlin/support";
import { UserError } from "../error-codes.js";

/** Marks NaN and the infinities, which JSON has no way to write. */
const FLOAT_SIGNATURE = "8ad145fe-0d11-4827-bfd7-1abcbf086f5c";

/** A secret that has not been decrypted. It can be saved again, under the same key only. */
export class SealedSecret extends Secret {
  constructor(
    readonly ciphertext: string,
    readonly keyIdentity: string,
  ) {
    super("[secret]");
  }
}

export type StoredSecret = { readonly [SIGNATURE_KEY]: string } & ({ ciphertext: string } | { plaintext: string });

/** How a secret is written. The result itself goes into the JSON, so a ciphertext can be filled in later. */
export type WriteSecret = (secret: Secret) => StoredSecret;

export function withCiphertext(ciphertext: string): StoredSecret & { ciphertext: string } {
  return { [SIGNATURE_KEY]: SECRET_SIGNATURE, ciphertext };
}

export const inTheClear: WriteSecret = (secret) => ({
  [SIGNATURE_KEY]: SECRET_SIGNATURE,
  plaintext: secretText(secret),
});

/** Converts each member, and copies the container only if one changes. Most of a state is plain data. */
function convertMembers(container: object, convert: (member: unknown) => unknown): object {
  const members = container as JsonObject;
  let copy: JsonObject | undefined;
  for (const key of Object.keys(members)) {
    const converted = convert(members[key]);
    if (converted === members[key]) continue;
    copy ??= (Array.isArray(members) ? members.slice() : { ...members }) as JsonObject;
    values.setProperty(copy, key, converted);
  }
  return copy ?? container;
}

function encodeFloat(value: number): JsonObject {
  const bits = Buffer.alloc(8);
  bits.writeDoubleBE(value);
  return { [SIGNATURE_KEY]: FLOAT_SIGNATURE, value: bits.toString("hex") };
}

export function encodeValue(value: PropertyValue, writeSecret: WriteSecret): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) return encodeFloat(value);
  if (typeof value !== "object" || value === null) return value;
  if (!values.isSpecial(value)) {
    return convertMembers(value, (member) => encodeValue(member as PropertyValue, writeSecret));
  }
  if (values.isSecret(value)) return writeSecret(value);
  if (values.isOutputValue(value)) {
    return encodeValue(value.secret ? values.makeSecret(value.value) : value.value, writeSecret);
  }
  return encodeValue(values.toSignatureForm(value), writeSecret);
}

/** The text that is encrypted. A secret inside it is not encrypted again, and Pulumi still calls that a ciphertext. */
export function secretText(secret: Secret): string {
  return JSON.stringify(encodeValue(secret.value, (inner) => withCiphertext(secretText(inner))));
}

function malformed(problem: string): UserError {
  return new UserError(problem, { code: "state/damaged" });
}

export function parseSecretText(text: string, depth = 0): Secret {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw malformed("A secret does not hold JSON.");
  }
  return values.makeSecret(decodeValue(json, (inner) => parseSecretText(inner, depth + 1), depth + 1));
}

export function decodeValue(json: unknown, readCiphertext: (text: string) => Secret, depth = 0): PropertyValue {
  if (typeof json === "string") return json === values.UNKNOWN_TEXT ? values.UNKNOWN : json;
  if (typeof json !== "object" || json === null) return json as PropertyValue;
  values.checkDepth(depth);
  const { [SIGNATURE_KEY]: signature, ciphertext, plaintext, value } = json as JsonObject;
  if (signature === SECRET_SIGNATURE) {
    if (typeof ciphertext === "string" && plaintext === undefined) return readCiphertext(ciphertext);
    if (typeof plaintext === "string" && ciphertext === undefined) return parseSecretText(plaintext, depth);
    throw malformed('A secret must have either "ciphertext" or "plaintext".');
  }
  if (signature === FLOAT_SIGNATURE) {
    if (typeof value !== "string" || !/^[\da-f]{16}$/i.test(value)) throw malformed("A number is malformed.");
    return Buffer.from(value, "hex").readDoubleBE();
  }
  const decoded = convertMembers(json, (member) => decodeValue(member, readCiphertext, depth + 1));
  return signature === undefined ? (decoded as PropertyValue) : values.fromSignatureForm(decoded as values.PropertyMap);
}
