import { copyFileSync, existsSync } from "node:fs";
import * as config from "@purlin/state/config";
import { UserError } from "@purlin/support";
import type { StackSession } from "../workspace/index.js";
import { decrypterFor, findValue } from "./read.js";
import { encrypterFor, setAt } from "./write.js";

export interface CopyOptions {
  /** All keys by default. */
  readonly key?: string;
  readonly path?: boolean;
}

/** Secrets are encrypted again, with the destination's key. */
export async function copyConfig(source: StackSession, target: StackSession, options: CopyOptions = {}): Promise<void> {
  if (source.ref.fullName === target.ref.fullName) {
    throw new UserError("The source and the destination are the same stack.", { code: "config/same-stack" });
  }
  const from = await source.openFile();
  const copied =
    options.key === undefined
      ? [...from.config].map(([key, value]) => ({ address: { key, path: [] }, value }))
      : [findValue(source, from.config, options.key, options.path ?? false)];
  const values = copied.map(({ value }) => value);
  const decrypter = await decrypterFor(source, from, values);
  await target.editFile(async (to) => {
    const crypter = values.some(config.holdsSecret) ? await encrypterFor(target, to) : undefined;
    for (const { address, value } of copied) {
      const decrypt = decrypter(address.key);
      const reencrypt = (ciphertext: string): config.ConfigValue => ({ secure: crypter!.encrypt(decrypt(ciphertext)) });
      setAt(to, address, config.mapSecrets(value, reencrypt));
    }
  });
}

const RAN_WITH_CONFIG = ["update", "refresh", "destroy", "resource-import"];

function backUp(path: string): string {
  let backup = `${path}.bak`;
  while (existsSync(backup)) backup += ".bak";
  copyFileSync(path, backup);
  return backup;
}

/** Puts back the config of the latest update. Resolves with where the file before is kept, unless `force` is set. */
export async function refreshConfig(session: StackSession, { force = false } = {}): Promise<string | undefined> {
  const latest = (await session.stored.history()).find(({ kind }) => RAN_WITH_CONFIG.includes(kind));
  if (!latest?.config) {
    throw new UserError(`The stack ${session.ref.name} has no update to take config from.`, {
      code: "config/no-update",
    });
  }
  const file = await session.openFile();
  // The key may have changed since, and the update's secrets are under the one that it used.
  const hasSecrets = [...latest.config.values()].some(config.holdsSecret);
  const { secretsProvider } = await (hasSecrets ? session.stored.stateAt(latest.version) : session.read());
  if (secretsProvider) file.setSecretsProvider(secretsProvider);
  for (const key of file.config.keys()) {
    if (!latest.config.has(key)) file.remove(key);
  }
  for (const [key, value] of latest.config) file.set(key, [], value);
  const backup = file.exists && !force ? backUp(file.path) : undefined;
  await file.save();
  return backup;
}
