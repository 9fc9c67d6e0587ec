import { containsSecret, getProperty, isMap, isSecret, makeSecret, setProperty } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";

/**
 * Marks as secret what a provider returned under the name of a secret that it was given.
 * A provider that knows nothing of secrets may also have reordered a list, so there the whole list is marked.
 */
export function restoreSecrets(returned: PropertyMap, given: PropertyMap, providerKnowsSecrets: boolean): PropertyMap {
  let marked: Record<string, PropertyValue> | undefined;
  for (const [key, before] of Object.entries(given)) {
    const after = getProperty(returned, key);
    if (after === undefined || isSecret(after) || !containsSecret(before)) continue;
    const keptItsOwn = providerKnowsSecrets && !isSecret(before) && containsSecret(after);
    marked ??= { ...returned };
    if (isMap(after) && isMap(before)) setProperty(marked, key, restoreSecrets(after, before, providerKnowsSecrets));
    else if (!keptItsOwn) setProperty(marked, key, makeSecret(after));
  }
  return marked ?? returned;
}

export function markSecret(map: PropertyMap, keys: readonly string[]): PropertyMap {
  let marked: Record<string, PropertyValue> | undefined;
  for (const key of keys) {
    const value = getProperty(map, key);
    if (value !== undefined && !isSecret(value)) setProperty((marked ??= { ...map }), key, makeSecret(value));
  }
  return marked ?? map;
}
