import * as config from "@purlin/project";
import type { ConfigMap, ConfigValue, StackFile } from "@purlin/project";
import { decryptAll } from "@purlin/state";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { StackSession } from "../workspace/index.js";
import { unlockFile, unlockStateLineage } from "../workspace/stack-keys.js";

/** Pulumi's JSON shape for one value. A secret that is not shown has neither `value` nor `objectValue`. */
export interface ConfigEntry {
  value?: string;
  objectValue?: unknown;
  secret: boolean;
}

export type Decrypt = (ciphertext: string) => string;

export function toEntry(stored: ConfigValue, decrypt: Decrypt | undefined): ConfigEntry {
  const secret = config.holdsSecret(stored);
  if (secret && !decrypt) return { secret };
  const plain = decrypt ? config.mapSecrets(stored, decrypt) : stored;
  const value = config.configText(plain);
  const hasParts = typeof plain === "object" && plain !== null;
  return hasParts ? { value, objectValue: JSON.parse(value), secret } : { value, secret };
}

/** Gives a way to decrypt the values of each key. It unlocks the stack's key only if `values` holds a secret. */
export async function decrypterFor(
  session: StackSession,
  file: StackFile,
  values: Iterable<ConfigValue>,
): Promise<(key: string) => Decrypt> {
  const ciphertexts = config.ciphertextsIn(values);
  const fileKeys = ciphertexts.length > 0 ? [await unlockFile(session, file)] : [];
  const plaintexts = await decryptAll(fileKeys, ciphertexts);
  const merged = ciphertexts.filter((ciphertext) => !plaintexts.has(ciphertext));
  const underOtherKeys = await decryptAll(merged.length > 0 ? await unlockStateLineage(session, file) : [], merged);
  return (key) => (ciphertext) => {
    const plaintext = plaintexts.get(ciphertext) ?? underOtherKeys.get(ciphertext);
    if (plaintext === undefined) throw config.undecryptableAt(file.locate(key));
    return plaintext;
  };
}

export interface ListedConfig {
  /** By full key, sorted. */
  readonly entries: Record<string, ConfigEntry>;
  /** For display: by the key that a user would type, with `[secret]` for what is not shown. */
  readonly rows: [key: string, text: string][];
}

/** The stack's values over the project's defaults. */
export async function listConfig(session: StackSession, { showSecrets = false } = {}): Promise<ListedConfig> {
  const file = await session.openFile();
  const values = config.effectiveConfig(session.project, file.config);
  const decrypter = showSecrets ? await decrypterFor(session, file, values.values()) : undefined;
  const listed: ListedConfig = { entries: {}, rows: [] };
  for (const [key, value] of values) {
    const entry = toEntry(value, decrypter?.(key));
    const text = entry.value ?? config.configText(config.mapSecrets(value, () => "[secret]"));
    listed.entries[key] = entry;
    listed.rows.push([config.shortKey(key, session.project.name), text]);
  }
  return listed;
}

export function findValue(
  { project, ref }: StackSession,
  values: ConfigMap,
  key: string,
  isPath: boolean,
): { address: config.ConfigAddress; value: ConfigValue } {
  const address = config.parseAddress(key, project.name, isPath);
  const value = config.configAt(values.get(address.key), address.path);
  if (value !== undefined) return { address, value };
  const names = [...values.keys()].map((name) => config.shortKey(name, project.name));
  const asPath = !isPath && /[.[]/.test(key) ? "For a value inside a map or a list, pass --path." : undefined;
  throw new UserError(`The configuration key '${key}' was not found for stack '${ref.name}'.`, {
    code: "config/not-found",
    fix: didYouMean(key, names) ?? asPath ?? "Run `purlin config` to see the keys.",
  });
}

/** One value, decrypted. */
export async function getConfig(
  session: StackSession,
  key: string,
  { path = false } = {},
): Promise<ConfigEntry & { value: string }> {
  const file = await session.openFile();
  const { address, value } = findValue(session, config.effectiveConfig(session.project, file.config), key, path);
  const decrypter = await decrypterFor(session, file, [value]);
  return toEntry(value, decrypter(address.key)) as ConfigEntry & { value: string };
}
