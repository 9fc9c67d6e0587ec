import type { ConfigMap, ConfigValue } from "@purlin/protocol/stored-config";
import type { PropertyMap } from "@purlin/protocol/values";

export type { ConfigMap, ConfigValue };

/** A stack's config over the project's defaults, checked and decrypted. */
export interface ResolvedConfig {
  /** What programs get in `PULUMI_CONFIG`: text by full key, with lists and maps as JSON. */
  readonly values: Readonly<Record<string, string>>;
  /** The keys that hold a secret at any depth. */
  readonly secretKeys: readonly string[];
  /** Each secret's own text, for masking. */
  readonly secretTexts: readonly string[];
  /** The same values with their structure, and with secrets marked. */
  readonly properties: PropertyMap;
  /** The same values still encrypted, for the history. */
  readonly stored: ConfigMap;
}
