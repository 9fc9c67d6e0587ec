import { hashOf } from "../journal/format.js";
import { emptyJournal, findJournals, markFolded, removeJournal } from "../journal/storage.js";
import { changedMeanwhile, checkpointKeys, copiesBeside, type CheckpointFile } from "./checkpoint-file.js";
import type { HeldStack } from "./place.js";

const NO_CHECKPOINT = hashOf("");

/** The checkpoint goes last, so a stack whose removal is cut short is still there to be removed. */
export async function removeStack(
  { place, lock }: HeldStack,
  file: CheckpointFile,
  { removeBackups = false }: { readonly removeBackups?: boolean },
): Promise<void> {
  const { bucket, keys } = place;
  const journals = await findJournals(place);
  const announcement = emptyJournal();
  await markFolded(place, announcement, NO_CHECKPOINT);
  await lock.verify();

  if (removeBackups) await bucket.deleteAll([...(await copiesBeside(place)), ...(await bucket.keysIn(keys.backups))]);
  else await bucket.putCopy(`${file.key}.bak`, file.bytes, file.key);
  await bucket.deleteAll(await bucket.keysIn(keys.history));
  await bucket.delete(keys.tags);
  for (const journal of journals) await removeJournal(place, journal);
  await bucket.deleteAll((await checkpointKeys(place)).filter((key) => key !== file.key));
  await lock.verify();
  await bucket.delete(file.key, file.revision);
  if ((await checkpointKeys(place)).length > 0) throw changedMeanwhile(place, file);
  await removeJournal(place, announcement);
}
