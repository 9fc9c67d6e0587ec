// A merge can bring a secret into a stack's file that is under another of the stack's keys than the file names.
import { holdsSecret, mapSecrets, type ConfigValue, type StackFile } from "@purlin/project";
import { decryptWithAny, predecessorsOf, unlockLineage, type Crypter, type SecretsManager } from "@purlin/state";

export function opensAll(crypter: Crypter, values: readonly ConfigValue[]): boolean {
  const ciphertexts: string[] = [];
  for (const value of values) mapSecrets(value, (ciphertext) => ciphertexts.push(ciphertext));
  return ciphertexts.every((ciphertext) => crypter.tryDecrypt(ciphertext) !== undefined);
}

/** Brings them under the file's key, `secrets`. One that no key opens is left for whoever reads it to report. */
export async function adoptMergedSecrets(secrets: SecretsManager, file: StackFile): Promise<void> {
  const values = [...file.config.values()];
  if (predecessorsOf(secrets.provider).size === 0 || !values.some(holdsSecret)) return;
  const crypter = await secrets.unlock();
  if (opensAll(crypter, values)) return;
  const lineage = await unlockLineage(secrets);
  file.rewriteSecrets((ciphertext) => {
    if (crypter.tryDecrypt(ciphertext) !== undefined) return ciphertext;
    const plaintext = decryptWithAny(lineage.values(), ciphertext);
    return plaintext === undefined ? ciphertext : crypter.encrypt(plaintext);
  });
}
