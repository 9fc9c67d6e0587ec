// Providers see plain JSON, as in Pulumi. What came in as a secret goes out as one, as does what they mark.
import {
  containsSecret,
  fromJson,
  getProperty,
  isMap,
  makeSecret,
  revealSecrets,
  SETTINGS_KEY,
  toJson,
} from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { PROVIDER_KEY } from "@purlin/sdk-nodejs/host";
import type { JsonMap } from "./site.js";

export function withoutSettings(properties: PropertyMap): PropertyMap {
  const { [SETTINGS_KEY]: _settings, ...rest } = properties;
  return rest;
}

export function withoutProvider(properties: PropertyMap): PropertyMap {
  const { [PROVIDER_KEY]: _provider, ...rest } = withoutSettings(properties);
  return rest;
}

export function toPlain(properties: PropertyMap): JsonMap {
  return toJson(revealSecrets(properties), () => null) as JsonMap;
}

function markLike(value: PropertyValue, models: readonly (PropertyValue | undefined)[]): PropertyValue {
  const secretModels = models.filter((model) => model !== undefined && containsSecret(model));
  if (secretModels.length === 0) return value;
  if (!isMap(value) || !secretModels.every(isMap)) return makeSecret(value);
  return markSecrets(value, secretModels);
}

function markSecrets(properties: PropertyMap, models: readonly PropertyMap[]): PropertyMap {
  const marked = Object.entries(properties).map(([key, value]) => {
    return [
      key,
      markLike(
        value,
        models.map((model) => getProperty(model, key)),
      ),
    ];
  });
  return Object.fromEntries(marked) as PropertyMap;
}

/** A property is secret where one of the same name is in any of `models`. */
export function fromPlain(json: JsonValue | undefined, ...models: readonly PropertyMap[]): PropertyMap {
  const value = fromJson(json ?? {});
  return markSecrets(isMap(value) ? withoutProvider(value) : {}, models);
}
