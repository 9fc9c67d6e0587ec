import { UserError } from "../error-codes.js";
import { fromSignatureForm, isUnknownText, toSignatureForm } from "./signatures.js";
import { MAX_VALUE_DEPTH, OutputValue, Secret, UNKNOWN } from "./types.js";
import { isList, isMap, isOutputValue, isResourceReference, isSecret, isSpecial, isUnknown } from "./types.js";
import { makeSecret, setProperty, type PropertyMap, type PropertyValue, type SpecialValue } from "./types.js";

export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

export function checkDepth(depth: number): void {
  if (depth <= MAX_VALUE_DEPTH) return;
  throw new UserError(`A property value is nested more than ${MAX_VALUE_DEPTH} levels deep.`, {
    code: "value/too-deep",
    fix: "Flatten it, or pass it as JSON text.",
  });
}

/** Whether the value, or anything inside it, passes the test. Looks into secrets and output values. */
export function someValue(value: PropertyValue, test: (value: PropertyValue) => boolean): boolean {
  if (test(value)) return true;
  if (typeof value !== "object" || value === null) return false;
  if (isSecret(value) || isOutputValue(value)) return someValue(value.value, test);
  if (isSpecial(value)) return false;
  for (const member of isList(value) ? value : Object.values(value)) {
    if (someValue(member, test)) return true;
  }
  return false;
}

/** `someValue` for a test that only special values can pass. Plain data, which is most, goes by much faster. */
export function someSpecial(value: PropertyValue, test: (value: SpecialValue) => boolean): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (isSpecial(value)) {
    return test(value) || ((isSecret(value) || isOutputValue(value)) && someSpecial(value.value, test));
  }
  const members = isList(value) ? value : Object.values(value);
  for (let index = 0; index < members.length; index++) {
    if (typeof members[index] === "object" && someSpecial(members[index]!, test)) return true;
  }
  return false;
}

export function containsSecret(value: PropertyValue): boolean {
  return someSpecial(value, (item) => isSecret(item) || (isOutputValue(item) && item.secret));
}

export function containsUnknown(value: PropertyValue): boolean {
  return someSpecial(value, (item) => isUnknown(item) || (isResourceReference(item) && isUnknown(item.id)));
}

type Rewrite = (value: PropertyValue) => PropertyValue;

/** Applies `rewrite` to everything in a value, innermost first. What does not change is shared, not copied. */
export function rewriteValue(value: PropertyValue, rewrite: Rewrite): PropertyValue {
  if (typeof value !== "object") return rewrite(value);
  if (isList(value)) {
    const items = value.map((item) => rewriteValue(item, rewrite));
    return rewrite(items.every((item, index) => item === value[index]) ? value : items);
  }
  if (isSecret(value) || isOutputValue(value)) {
    const inner = rewriteValue(value.value, rewrite);
    if (inner === value.value) return rewrite(value);
    return rewrite(isSecret(value) ? makeSecret(inner) : new OutputValue(inner, value.secret, value.dependencies));
  }
  return rewrite(isMap(value) ? rewriteMap(value, rewrite) : value);
}

/** `rewriteValue` on each member of a map. */
export function rewriteMap(map: PropertyMap, rewrite: Rewrite): PropertyMap {
  let copy: Record<string, PropertyValue> | undefined;
  for (const key of Object.keys(map)) {
    const next = rewriteValue(map[key]!, rewrite);
    if (next !== map[key]) setProperty((copy ??= { ...map }), key, next);
  }
  return copy ?? map;
}

/** The kinds of special value that the other end of a connection understands. */
export interface Accepts {
  readonly secrets: boolean;
  readonly resources: boolean;
  readonly outputs: boolean;
}

/** Replaces each special value that is not accepted with the nearest plain one. */
export function downgrade(map: PropertyMap, accepts: Accepts): PropertyMap {
  const acceptsAll = accepts.secrets && accepts.resources && accepts.outputs;
  if (acceptsAll || !someSpecial(map, () => true)) return map;
  return rewriteMap(map, (value) => {
    if (!isSpecial(value)) return value;
    if (isOutputValue(value) && !accepts.outputs) {
      return value.secret && accepts.secrets ? makeSecret(value.value) : value.value;
    }
    if (isResourceReference(value) && !accepts.resources) return value.id ?? value.urn;
    return isSecret(value) && !accepts.secrets ? value.value : value;
  });
}

/** The value with its secrets in the clear and no output values. */
export function revealSecrets(value: PropertyValue): PropertyValue {
  return rewriteValue(value, (item) => (isSecret(item) || isOutputValue(item) ? item.value : item));
}

function mapMembers<From, To>(map: Readonly<Record<string, From>>, convert: (value: From) => To): Record<string, To> {
  const result: Record<string, To> = {};
  for (const key of Object.keys(map)) setProperty(result, key, convert(map[key]!));
  return result;
}

/** Plain JSON in signature form. The caller says what becomes of each secret. */
export function toJson(value: PropertyValue, writeSecret: (secret: Secret) => JsonValue): JsonValue {
  if (typeof value !== "object" || value === null) return value;
  if (isList(value)) return value.map((item) => toJson(item, writeSecret));
  if (isSecret(value)) return writeSecret(value);
  if (isOutputValue(value) && value.secret) return writeSecret(new Secret(value.value));
  if (isSpecial(value)) return toJson(toSignatureForm(value), writeSecret);
  return mapMembers(value, (member) => toJson(member, writeSecret));
}

/** Reads JSON in signature form, where a secret is as on the wire: a map with a `value`. */
export function fromJson(json: JsonValue, depth: number = 0): PropertyValue {
  if (typeof json === "string") return isUnknownText(json) ? UNKNOWN : json;
  if (typeof json !== "object" || json === null) return json;
  checkDepth(depth);
  if (Array.isArray(json)) return json.map((item) => fromJson(item, depth + 1));
  return fromSignatureForm(mapMembers(json, (member) => fromJson(member, depth + 1)));
}
