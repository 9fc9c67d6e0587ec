// The config that a resource was made with. Under today's, its delete could go to another region or server.
import { isDeepStrictEqual } from "node:util";
import { readSavedSettings, type PropertyMap } from "@purlin/protocol/values";
import type { ProgramConfig } from "../types.js";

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

/** The keys that are not secret and have another value today, or none. */
export function changedSettings(saved: Settings, today: ProgramConfig): string[] {
  const secretKeys = [...saved.secretKeys, ...today.secretKeys];
  const keys = Object.keys({ ...saved.values, ...today.values });
  return keys.filter((key) => !secretKeys.includes(key) && saved.values[key] !== today.values[key]);
}

export function withFormerValues(today: ProgramConfig, saved: Settings, keys: readonly string[]): Settings {
  const current = valuesWhere(today, (key) => !keys.includes(key));
  const former = valuesWhere(saved, (key) => keys.includes(key));
  return settingsOf({ ...today, values: { ...current, ...former } });
}

export function savedSettings(outputs: PropertyMap): Settings | undefined {
  const saved = readSavedSettings(outputs);
  return saved && { values: saved.values as Settings["values"], secretKeys: saved.secretKeys ?? [] };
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
