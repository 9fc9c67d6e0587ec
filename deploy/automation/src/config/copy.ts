import * as config from "@purlin/project";
import { encryptAll } from "@purlin/state";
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
  const plaintexts = new Map<string, string>();
  for (const { address, value } of copied) {
    for (const ciphertext of config.ciphertextsIn([value]))
      plaintexts.set(ciphertext, decrypter(address.key)(ciphertext));
  }
  await target.editFile(async (to) => {
    const crypter = plaintexts.size > 0 ? await encrypterFor(target, to) : undefined;
    const renewed = crypter && (await encryptAll(crypter, plaintexts.keys(), (old) => plaintexts.get(old)!));
    for (const { address, value } of copied) {
      setAt(
        to,
        address,
        config.mapSecrets(value, (old) => ({ secure: renewed!.get(old)! })),
      );
    }
  });
}
