// With no change planned, the engine keeps the saved outputs. Some must be written again, by an update that applies nothing.
import { containsSecret, getProperty, kindOf, revealSecrets, valuesEqual } from "@purlin/protocol/values";
import type { PropertyMap } from "@purlin/protocol/values";
import type { ObjectShape } from "../schema/shapes.js";

/** The properties that have become secret, or that a newer provider names, shapes or fills differently. */
export function staleOutputs(shape: ObjectShape, saved: PropertyMap, wanted: PropertyMap, upgraded = false): string[] {
  const properties = new Set(shape.fields.map(({ property }) => property));
  const keys = Object.keys({ ...saved, ...wanted }).filter((key) => key !== "id" && !key.startsWith("__"));
  return keys.filter((key) => {
    const [before, after] = [getProperty(saved, key) ?? null, getProperty(wanted, key) ?? null];
    if (upgraded && !valuesEqual(revealSecrets(before), revealSecrets(after))) return true;
    if (before === null) return false;
    if (after === null) return !properties.has(key);
    const isReshaped = kindOf(revealSecrets(before)) !== kindOf(revealSecrets(after));
    return isReshaped || (containsSecret(after) && !containsSecret(before));
  });
}
