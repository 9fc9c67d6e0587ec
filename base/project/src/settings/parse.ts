import { LineIndex, SETTINGS_LIMITS } from "@purlin/support";
import { readYaml, type YamlDocument } from "@purlin/support/yaml";

export interface ParsedSettings extends YamlDocument {
  readonly text: string;
  readonly lines: LineIndex;
  readonly isJson: boolean;
}

export function parseSettings(text: string, file: string): ParsedSettings {
  const isJson = file.toLowerCase().endsWith(".json");
  return { ...readYaml(text, file, SETTINGS_LIMITS, { isJson }), text, lines: new LineIndex(text), isJson };
}
