import { hashOf } from "../journal/format.js";
import { emptyJournal, findJournals, markFolded, removeJournal } from "../journal/storage.js";
import { changedMeanwhile, checkpointKeys, copiesBeside, type CheckpointFile } from "./checkpoint-file.js";
import { removeFromHistory } from "./history.js";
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
  const backups = removeBackups ? [...(await copiesBeside(place)), ...(await bucket.keysIn(keys.backups))] : [];
  const history = await bucket.keysIn(keys.history);
  const leftovers = (await checkpointKeys(place)).filter((key) => key !== file.key);
  const tags = await bucket.get(keys.tags).catch(() => undefined);
  const announcement = emptyJournal();
  await markFolded(place, announcement, NO_CHECKPOINT);
  // All was listed under the lock, so a run that loses it from here on removes nothing of a later run's.
  await lock.verify();

  if (!removeBackups) await bucket.putCopy(`${file.key}.bak`, file.bytes, file.key);
  await removeFromHistory(place, history);
  await bucket.deleteAll([...backups, ...leftovers]);
  await bucket.delete(keys.tags, tags?.revision);
  for (const journal of journals) await removeJournal(place, journal);
  await lock.verify();
  await bucket.delete(file.key, file.revision);
  if ((await checkpointKeys(place)).length > 0) throw changedMeanwhile(place, file);
  await removeJournal(place, announcement);
}
