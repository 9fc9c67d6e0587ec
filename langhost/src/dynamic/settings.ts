// The config that a resource was made with. Under today's, its delete could go to another region or server.
import { isDeepStrictEqual } from "node:util";
import { getProperty, revealSecrets, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { UserError } from "../error-codes.js";
import type { ProgramConfig } from "../types.js";

export const SETTINGS_KEY = "__settings";
const FORMAT_VERSION = 1;

/** A config without the values of its secrets, which may be rotated and are always today's. */
export type Settings = ProgramConfig;

function valuesWhere({ values }: ProgramConfig, wanted: (key: string) => boolean): ProgramConfig["values"] {
  return Object.fromEntries(Object.entries(values).filter(([key]) => wanted(key)));
}

export function settingsOf(config: ProgramConfig): Settings {
  return {
    values: valuesWhere(config, (key) => !config.secretKeys.includes(key)),
    secretKeys: config.secretKeys.toSorted(),
  };
}

export function sameValues(left: ProgramConfig, right: ProgramConfig): boolean {
  return isDeepStrictEqual({ ...left.values }, { ...right.values });
}

export function settingsOutput(config: ProgramConfig): PropertyValue {
  return { version: FORMAT_VERSION, ...settingsOf(config) };
}

export function savedSettings(outputs: PropertyMap): Settings | undefined {
  const saved = revealSecrets(getProperty(outputs, SETTINGS_KEY) ?? null) as (Settings & { version: number }) | null;
  if (saved === null || saved.version === FORMAT_VERSION) return saved ?? undefined;
  throw new UserError(`The resource's saved settings have format ${saved.version}, which is newer than this Purlin.`, {
    code: "dynamic/stored-code",
    fix: "Upgrade Purlin.",
  });
}

/** `settings` with today's secrets. `stored` supplies those that have since left the config. */
export function withSecrets(
  settings: Settings,
  today: ProgramConfig,
  stored: ProgramConfig | undefined,
): ProgramConfig {
  const secretKeys = [...new Set([...settings.secretKeys, ...today.secretKeys, ...(stored?.secretKeys ?? [])])];
  const removed = stored && valuesWhere(stored, (key) => stored.secretKeys.includes(key));
  const values = { ...settings.values, ...removed, ...valuesWhere(today, (key) => secretKeys.includes(key)) };
  return { values, secretKeys: secretKeys.filter((key) => Object.hasOwn(values, key)) };
}

/** For today's code, which may require a key that did not exist then. */
export function withNewKeys(config: ProgramConfig, today: ProgramConfig): ProgramConfig {
  return { ...config, values: { ...today.values, ...config.values } };
}
