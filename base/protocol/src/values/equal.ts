import { toSignatureForm } from "./signatures.js";
import { getProperty, isArchive, isAsset, isList, isResourceReference, isSpecial, kindOf } from "./types.js";
import type { PropertyMap, PropertyValue, SpecialValue } from "./types.js";

function mapsEqual(left: PropertyMap, right: PropertyMap): boolean {
  for (const key of Object.keys(left)) {
    if (!valuesEqual(left[key], getProperty(right, key))) return false;
  }
  return Object.keys(right).every((key) => right[key] === null || Object.hasOwn(left, key));
}

function specialsEqual(left: SpecialValue, right: SpecialValue): boolean {
  // The same content at another path is no change.
  if ((isAsset(left) || isArchive(left)) && (isAsset(right) || isArchive(right)) && left.hash && right.hash) {
    return left.hash === right.hash;
  }
  if (isResourceReference(left) && isResourceReference(right)) {
    return left.urn === right.urn && valuesEqual(left.id, right.id);
  }
  return valuesEqual(toSignatureForm(left), toSignatureForm(right));
}

/** Deep equality as the engine means it: null is the same as absent, and a secret differs from its plain value. */
export function valuesEqual(left: PropertyValue | undefined, right: PropertyValue | undefined): boolean {
  if (left === right) return true;
  if (left == null || right == null) return left == null && right == null;
  if (typeof left !== "object" || typeof right !== "object") return Object.is(left, right);
  if (kindOf(left) !== kindOf(right)) return false;
  if (isList(left) && isList(right)) {
    return left.length === right.length && left.every((item, index) => valuesEqual(item, right[index]));
  }
  if (isSpecial(left) && isSpecial(right)) return specialsEqual(left, right);
  return mapsEqual(left as PropertyMap, right as PropertyMap);
}
