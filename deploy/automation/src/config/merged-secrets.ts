// A merge can bring a secret into a stack's file that is under another of the stack's keys than the file names.
import { ciphertextsIn, type StackFile } from "@purlin/project";
import { predecessorsOf, reencryptAll, unlockLineage, type SecretsManager } from "@purlin/state";

/** Brings them under the file's key, `secrets`. One that no key opens is left for whoever reads it to report. */
export async function adoptMergedSecrets(secrets: SecretsManager, file: StackFile): Promise<void> {
  const ciphertexts = ciphertextsIn(file.config.values());
  if (predecessorsOf(secrets.provider).size === 0 || ciphertexts.length === 0) return;
  const lineage = await unlockLineage(secrets);
  const renewed = await reencryptAll(await secrets.unlock(), lineage.values(), ciphertexts);
  const isAnyMoved = [...renewed].some(([before, after]) => before !== after);
  if (isAnyMoved) file.rewriteSecrets((ciphertext) => renewed.get(ciphertext) ?? ciphertext);
}
