// Marks values as secret by their text.
import { isFieldName, ownTexts } from "@purlin/protocol/masking";
import { isMap, isSecret, makeSecret, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { changeMembers } from "./places.js";

/** Engines and providers read these as plain text. They hold names and versions. */
const BOOKKEEPING = new Set<string | number>(["__defaults", "__internal"]);

export type HoldsSecret = (text: string) => boolean;

/** Marks the smallest value around each text that holds a secret. A key has no mark of its own, so its map gets it. */
export function markCopies(value: PropertyValue, holdsSecret: HoldsSecret): PropertyValue {
  if (typeof value === "string") return holdsSecret(value) ? makeSecret(value) : value;
  if (isSecret(value)) return value;
  if (!isMap(value)) {
    if (ownTexts(value).some(holdsSecret)) return makeSecret(value);
    return changeMembers(value, (member) => markCopies(member, holdsSecret));
  }
  const hasSecretKey = Object.keys(value).some((key) => !isFieldName(key) && holdsSecret(key));
  return hasSecretKey ? makeSecret(value) : markCopiesIn(value, holdsSecret);
}

export function markCopiesIn(properties: PropertyMap, holdsSecret: HoldsSecret): PropertyMap {
  return changeMembers(properties, (member, key) => (BOOKKEEPING.has(key) ? member : markCopies(member, holdsSecret)));
}
