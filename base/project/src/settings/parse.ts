import { basename } from "node:path";
import { LineIndex, SETTINGS_LIMITS } from "@purlin/support";
import { readYaml, type YamlDocument } from "@purlin/support/yaml";

export interface ParsedSettings extends YamlDocument {
  readonly text: string;
  readonly lines: LineIndex;
  readonly isJson: boolean;
}

const PULUMI_FILE = /^Pulumi\./;
/** The keys of project and stack files that change what a command does. */
const SETTING_KEYS = [
  "runtime",
  "main",
  "config",
  "stackConfigDir",
  "backend",
  "options",
  "packages",
  "plugins",
  "policyPacks",
  "requiredPulumiVersion",
  "encryptionsalt",
  "secretsprovider",
  "encryptedkey",
  "environment",
];

export function parseSettings(text: string, file: string): ParsedSettings {
  const isJson = file.toLowerCase().endsWith(".json");
  const settingKeys = PULUMI_FILE.test(basename(file)) ? SETTING_KEYS : undefined;
  return {
    ...readYaml(text, file, SETTINGS_LIMITS, { isJson, settingKeys }),
    text,
    lines: new LineIndex(text),
    isJson,
  };
}
