import * as config from "@purlin/project";
import { UserError } from "../error-codes.js";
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
