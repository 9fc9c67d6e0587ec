import { announceConfig, currentStore, CONFIG_KEY, SECRET_KEYS_KEY } from "../scope/store.js";

type Settings = { [key: string]: string };

// The store holds config as JSON text, because the published SDK reads and writes it there too.
let lastParsed = { text: "", settings: new Map<string, string>() };

/** `aws:config:region` is an old spelling of `aws:region`. */
function modernKey(key: string): string {
  return key.replace(/^([^:]+):config:/, "$1:");
}

function settings(): ReadonlyMap<string, string> {
  const text = currentStore().config[CONFIG_KEY] ?? "";
  if (text !== lastParsed.text) {
    const entries = Object.entries(JSON.parse(text || "{}") as Settings);
    lastParsed = { text, settings: new Map(entries.map(([key, value]) => [modernKey(key), value])) };
  }
  return lastParsed.settings;
}

export function allConfig(): Settings {
  return Object.fromEntries(settings());
}

export function getConfig(k: string): string | undefined {
  return settings().get(k);
}

/** Replaces the whole config. Keys are full names, such as `aws:region`. */
export function setAllConfig(c: Settings, secretKeys: string[] = []): void {
  const { config } = currentStore();
  config[CONFIG_KEY] = JSON.stringify(c);
  config[SECRET_KEYS_KEY] = JSON.stringify(secretKeys);
  announceConfig();
}

export function setConfig(k: string, v: string): void {
  currentStore().config[CONFIG_KEY] = JSON.stringify({ ...allConfig(), [modernKey(k)]: v });
  announceConfig();
}

/** @internal */
export function isConfigSecret(key: string): boolean {
  const keys = JSON.parse(currentStore().config[SECRET_KEYS_KEY] || "[]") as string[] | null;
  return keys?.some((secretKey) => modernKey(secretKey) === key) ?? false;
}
