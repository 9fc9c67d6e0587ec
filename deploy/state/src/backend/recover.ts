// What a run does first under a stack's lock: it leaves a plain checkpoint, which Pulumi can read too, in place of
// whatever earlier runs left, and makes their writes that are still on the way void.
import { errorCode } from "@purlin/support";
import { EMPTY_DEPLOYMENT } from "../checkpoint/deployment.js";
import { parseStateDocument, type StateDocument } from "../checkpoint/document.js";
import { removeJournal } from "../journal/storage.js";
import { changedMeanwhile, checkpointKeys, fetchCheckpoint, type CheckpointFile } from "./checkpoint-file.js";
import { CheckpointWriter } from "./checkpoint-writer.js";
import { loadStack } from "./load.js";
import { stackNotFound } from "./not-found.js";
import type { HeldStack } from "./place.js";
import { settle } from "./settle.js";
import { decide } from "./transaction.js";

const ATTEMPTS = 3;
const BLANK: StateDocument = { deployment: EMPTY_DEPLOYMENT, checkpointFields: {} };

export interface RecoveredStack {
  readonly writer: CheckpointWriter;
  readonly isDamaged: boolean;
}

/** A change of compression that was cut short leaves a second checkpoint. */
async function removeOtherCheckpoints({ place, lock }: HeldStack, file: CheckpointFile): Promise<void> {
  const others = (await checkpointKeys(place)).filter((key) => key !== file.key);
  if (others.length === 0) return;
  if ((await fetchCheckpoint(place))?.revision !== file.revision) throw changedMeanwhile(place, file);
  await lock.verify();
  await place.bucket.deleteAll(others);
}

async function recoverOnce(held: HeldStack): Promise<CheckpointWriter> {
  const { place, lock } = held;
  const { file, document, journal, spent, unfinished } = await loadStack(place);
  const writer = new CheckpointWriter(place, lock, file, document);
  if (journal || spent.length + unfinished.length > 0) await lock.verify();
  const announced = [...unfinished, ...(journal ? [journal] : [])].flatMap(({ foldedInto }) => foldedInto);
  for (const hash of announced) await decide(place, hash, false);
  await removeOtherCheckpoints(held, file);
  for (const leftover of spent) await removeJournal(place, leftover);
  // Every write of a checkpoint or a journal names the checkpoint that it follows, so a new one voids them all.
  if (journal || unfinished.length > 0) await writer.write(document.deployment, undefined, journal);
  for (const leftover of unfinished) await removeJournal(place, leftover);
  if (journal) place.context.notice?.("Recovered the steps of an update that did not finish.");
  return writer;
}

/** A journal that cannot be folded in leaves the checkpoint, and so the name of the stack's key. */
async function openDamaged({ place, lock }: HeldStack, isCheckpointWhole: boolean): Promise<CheckpointWriter> {
  const file = await fetchCheckpoint(place);
  if (!file) throw await stackNotFound(place);
  const document = isCheckpointWhole ? parseStateDocument(file.bytes, place.bucket.address(file.key)) : BLANK;
  return new CheckpointWriter(place, lock, file, document);
}

export async function recover(held: HeldStack, allowDamaged: boolean): Promise<RecoveredStack> {
  await settle(held);
  for (let attempt = 1; ; attempt++) {
    try {
      return { writer: await recoverOnce(held), isDamaged: false };
    } catch (error) {
      const code = errorCode(error);
      // A late write got in first.
      if (code === "state/conflict" && attempt < ATTEMPTS) continue;
      const isJournalAtFault = code === "state/journal-damaged" || code === "state/too-large";
      if (!allowDamaged || !(isJournalAtFault || code === "state/damaged")) throw error;
      return { writer: await openDamaged(held, isJournalAtFault), isDamaged: true };
    }
  }
}
