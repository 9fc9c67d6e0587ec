// Reads and writes whole project and stack files, for callers that keep their settings as objects.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkStorable, SettingsFile } from "@purlin/project";
import { withFileLock } from "@purlin/support/files";
import { formatYaml } from "@purlin/support/yaml";
import { CommandError, toApiError } from "./errors.js";
import type { ProjectSettings, StackSettings } from "./settings.js";

const EXTENSIONS = [".yaml", ".yml", ".json"];

/** A stack file spells these in lower case. */
const STACK_KEYS = ["secretsProvider", "encryptedKey", "encryptionSalt"];

function findFile(folder: string, base: string): string | undefined {
  return EXTENSIONS.map((extension) => join(folder, base + extension)).find((file) => existsSync(file));
}

function read(folder: string, base: string): Record<string, unknown> {
  const file = findFile(folder, base);
  if (!file) throw new CommandError(`There is no ${base}.yaml in ${folder}.`);
  try {
    // Through JSON, since the reader keeps very large integers as `bigint`.
    const text = JSON.stringify(SettingsFile.read(file).value ?? {}, (_key, value: unknown) => {
      return typeof value === "bigint" ? Number(value) : value;
    });
    return JSON.parse(text) as Record<string, unknown>;
  } catch (error) {
    throw toApiError(error);
  }
}

async function write(folder: string, base: string, settings: object): Promise<void> {
  const file = findFile(folder, base) ?? join(folder, `${base}.yaml`);
  checkStorable([], settings);
  const text = file.endsWith(".json") ? JSON.stringify(settings, undefined, 4) : formatYaml(settings);
  await withFileLock(file, (replace) => replace(text));
}

function stackBase(stackName: string): string {
  return `Pulumi.${stackName.split(/[/\\]/).at(-1)}`;
}

function renameKeys(settings: object, rename: (key: string) => string): object {
  return Object.fromEntries(Object.entries(settings).map(([key, value]) => [rename(key), value]));
}

export function hasProjectFile(folder: string): boolean {
  return findFile(folder, "Pulumi") !== undefined;
}

export function readProjectSettings(folder: string): ProjectSettings {
  return read(folder, "Pulumi") as unknown as ProjectSettings;
}

export function writeProjectSettings(folder: string, settings: ProjectSettings): Promise<void> {
  return write(folder, "Pulumi", settings);
}

export function readStackSettings(folder: string, stackName: string): StackSettings {
  const camelCase = (key: string): string => STACK_KEYS.find((known) => known.toLowerCase() === key) ?? key;
  return renameKeys(read(folder, stackBase(stackName)), camelCase);
}

export function writeStackSettings(folder: string, stackName: string, settings: StackSettings): Promise<void> {
  const lowerCase = (key: string): string => (STACK_KEYS.includes(key) ? key.toLowerCase() : key);
  return write(folder, stackBase(stackName), renameKeys(settings, lowerCase));
}
