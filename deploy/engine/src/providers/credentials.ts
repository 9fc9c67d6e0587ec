// Tells new credentials from other changes to a provider's settings.
import {
  containsSecret,
  fromJson,
  getProperty,
  isList,
  isMap,
  makeSecret,
  revealSecrets,
  valuesEqual,
} from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { holdsPlace, meaningOfName, namesConnection, namesPlace, type Meaning } from "@purlin/support/setting-names";
import { leadToOnePlace } from "./connection-settings.js";

/** Config holds a structure as JSON text, which some providers save as it is and some parse. */
export function plainValue(setting: PropertyValue | undefined): PropertyValue {
  const value = revealSecrets(setting ?? null);
  if (typeof value !== "string") return value;
  try {
    return fromJson(JSON.parse(value) as JsonValue);
  } catch {
    return value;
  }
}

function placesInside(value: PropertyValue): PropertyValue[] {
  if (isList(value)) return value.flatMap(placesInside);
  if (!isMap(value)) return [];
  return Object.keys(value)
    .sort()
    .flatMap((name) => (namesPlace(name) ? [value[name]!] : placesInside(value[name]!)));
}

export function isCredential(name: string, value: PropertyValue): boolean {
  const meaning = meaningOfName(name);
  return meaning === "credential" || (meaning === "other" && containsSecret(value));
}

function meaningOfChange(name: string, before: PropertyValue | undefined, after: PropertyValue): Meaning {
  if (before !== undefined && namesConnection(name)) {
    return leadToOnePlace(plainValue(before), plainValue(after)) ? "credential" : "owner";
  }
  const hasMoved =
    before !== undefined && !valuesEqual(placesInside(plainValue(before)), placesInside(plainValue(after)));
  if (hasMoved) return "owner";
  return isCredential(name, after) ? "credential" : meaningOfName(name);
}

/** Whether a setting that names a server, a region or an account has changed. */
export function pointsElsewhere(saved: PropertyMap, current: PropertyMap): boolean {
  return Object.keys({ ...saved, ...current }).some((name) => {
    const [before, after] = [getProperty(saved, name), getProperty(current, name) ?? null];
    if (valuesEqual(plainValue(before), plainValue(after))) return false;
    const meaning = meaningOfChange(name, before, after);
    return meaning === "other" ? holdsPlace(name, plainValue(before)) : meaning !== "credential";
  });
}

export interface Renewal {
  /** The saved settings, with today's credentials. */
  readonly inputs: PropertyMap;
  /** Another account or server is set too, so the new credentials may well be that one's. */
  readonly ownerChanged: boolean;
}

/** Nothing, unless a credential has changed. No other setting is taken from `current`. */
export function renewCredentials(saved: PropertyMap, current: PropertyMap): Renewal | undefined {
  const changes = Object.entries(current)
    .filter(([name, value]) => !valuesEqual(plainValue(getProperty(saved, name)), plainValue(value)))
    .map(([name, value]) => ({ name, value, meaning: meaningOfChange(name, getProperty(saved, name), value) }));
  const renewed = changes.filter(({ meaning }) => meaning === "credential");
  if (renewed.length === 0) return undefined;

  // One that is set no more, such as the session token of old keys, would spoil the new ones.
  const isRetired = (name: string): boolean => meaningOfName(name) === "credential" && !Object.hasOwn(current, name);
  const kept = Object.entries(saved).filter(([name]) => !isRetired(name));
  const fresh = renewed.map(({ name, value }) => {
    return [name, containsSecret(getProperty(saved, name) ?? null) ? makeSecret(value) : value] as const;
  });
  return {
    inputs: Object.fromEntries([...kept, ...fresh]),
    ownerChanged: changes.some(({ meaning }) => meaning === "owner"),
  };
}
