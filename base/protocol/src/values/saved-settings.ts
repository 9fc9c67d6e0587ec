// The output in which a provider in TypeScript records the settings that a resource was made with.
import { UserError } from "../error-codes.js";
import { getProperty, isList, isMap, type PropertyMap } from "./types.js";
import { revealSecrets } from "./walk.js";

export const SETTINGS_KEY = "__settings";

const FORMAT_VERSION = 1;

export interface SavedSettings {
  /** Those that are not secret. */
  readonly values: PropertyMap;
  /** The names of the secret ones, which only a dynamic resource records. */
  readonly secretKeys?: readonly string[];
  /** The object is not the one that it replaces, whatever their IDs. */
  readonly moved?: boolean;
}

export function readSavedSettings(outputs: PropertyMap): SavedSettings | undefined {
  const saved = revealSecrets(getProperty(outputs, SETTINGS_KEY) ?? null);
  if (!isMap(saved)) return undefined;
  const { version, values, secretKeys, moved } = saved;
  if (version !== FORMAT_VERSION) {
    throw new UserError(`The resource's saved settings have format ${JSON.stringify(version)}, which is too new.`, {
      code: "value/newer-settings",
      fix: "Upgrade Purlin, and the provider if it is a package of its own.",
    });
  }
  return {
    values: isMap(values) ? values : {},
    secretKeys: isList(secretKeys) ? (secretKeys as string[]) : undefined,
    moved: moved === true,
  };
}

/** The one output that records them. */
export function savedSettingsOutput({ values, secretKeys, moved }: SavedSettings): PropertyMap {
  const record = { version: FORMAT_VERSION, values, ...(secretKeys && { secretKeys }), ...(moved && { moved }) };
  return { [SETTINGS_KEY]: record };
}

/** Among a diff's `stables`: the update that it asks for touches no object, and only rewrites the saved outputs. */
export const ONLY_SAVED_FORM_CHANGES = "__onlySavedFormChanges";
