// A handler that reads a `Config` gets the stack's settings written into its code. Pulumi writes all of them, the
// secrets too and with no mark. Here a secret is written only if the handler may read it.
import { allConfig, isConfigSecret } from "../runtime/config.js";
import { CONFIG_KEY, currentStore } from "../scope/store.js";

/** A call of one of `Config`'s methods, or of one that is named alike, whose key is not a plain literal. */
const COMPUTED_KEY = /\.(get|require)(Secret)?(Boolean|Number|Object)?\((?!\s*(\)|(["'])[^"'\\]*\5\s*[,)]))/;

/** The published SDK's function through which a `Config` reads. Its replacement holds a copy of the settings. */
interface SettingReader extends Function {
  captureReplacement(): Function;
}

export function isSettingReader(value: unknown): value is SettingReader {
  return typeof value === "function" && value.name === "getConfig" && "captureReplacement" in value;
}

export function secretKeys(): string[] {
  return Object.keys(allConfig()).filter((key) => isConfigSecret(key));
}

/** Errs on the side of yes, because a setting that is left out would only be missed in the cloud. */
export function mayRead(code: string, key: string): boolean {
  const name = key.slice(key.indexOf(":") + 1);
  return code.includes(`"${name}"`) || code.includes(`'${name}'`) || COMPUTED_KEY.test(code);
}

export function readerWithout(reader: SettingReader, hiddenKeys: readonly string[]): Function {
  const { config } = currentStore();
  const whole = config[CONFIG_KEY];
  const shown = Object.entries(allConfig()).filter(([key]) => !hiddenKeys.includes(key));
  config[CONFIG_KEY] = JSON.stringify(Object.fromEntries(shown));
  try {
    return reader.captureReplacement();
  } finally {
    config[CONFIG_KEY] = whole;
  }
}
