// Reads a stack as its checkpoint plus its journal, without a lock.
import { errorCode, isUserError } from "@purlin/support";
import { parseStateDocument, type StateDocument } from "../checkpoint/document.js";
import { UserError } from "../error-codes.js";
import { hashOf } from "../journal/format.js";
import { sortJournals, type SortedJournals } from "../journal/sort.js";
import { fetchJournal, journalsIn } from "../journal/storage.js";
import type { PendingOperation } from "../snapshot/index.js";
import { fetchCheckpoint, type CheckpointFile } from "./checkpoint-file.js";
import { stackNotFound, stackRenamed } from "./not-found.js";
import type { StackPlace } from "./place.js";
import { hidesStack, isCommitted, partsIn, type PreparedPart } from "./transaction.js";

const READ_ATTEMPTS = 3;

export interface LoadedStack extends Omit<SortedJournals, "snapshot"> {
  readonly file: CheckpointFile;
  /** With the journal's changes. */
  readonly document: StateDocument;
  /** The pending operations of the checkpoint itself. */
  readonly earlierOperations: readonly PendingOperation[];
}

function parseCheckpoint({ bucket, keys }: StackPlace, file: CheckpointFile): StateDocument {
  try {
    return parseStateDocument(file.bytes, bucket.address(file.key));
  } catch (error) {
    if (!isUserError(error) || error.code === "state/unsupported") throw error;
    const fix =
      "Bring back an earlier state with `purlin stack history` and `purlin stack restore VERSION`, " +
      `or with \`purlin stack import --file\` and a file from ${bucket.address(keys.backups)}`;
    throw new UserError(error.problem, { code: "state/damaged", at: error.at, fix });
  }
}

/** The checkpoint as it will be once the transactions that it is part of are settled. */
async function afterTransactions(
  place: StackPlace,
  file: CheckpointFile,
  parts: readonly PreparedPart[],
): Promise<CheckpointFile | undefined> {
  for (const part of parts) {
    const committed = await isCommitted(place, part.transactionId);
    if (hidesStack(part, committed)) {
      const newName = committed ? (await place.bucket.get(part.key))?.bytes.toString() : undefined;
      throw newName ? stackRenamed(place, newName) : await stackNotFound(place);
    }
    if (committed && part.kind === "next") {
      const next = await place.bucket.get(part.key);
      // If it is gone, it has just been put in place.
      return next ? { key: part.key, ...next } : fetchCheckpoint(place);
    }
  }
  return file;
}

async function loadOnce(place: StackPlace): Promise<LoadedStack> {
  // The journal is read first. Its objects are removed only after the checkpoint is replaced, so if the checkpoint
  // is still its base afterwards, none was missed.
  const listing = await place.bucket.keysIn(place.keys.journals);
  const journals = await Promise.all(
    journalsIn(place, listing).map(async (found) => ({ found, parse: await fetchJournal(place, found) })),
  );
  const stored = await fetchCheckpoint(place);
  const hash = stored && listing.length + journals.length > 0 ? hashOf(stored.bytes) : "";
  const parts = partsIn(place, listing).filter(({ base }) => base === hash);
  const file = stored && (await afterTransactions(place, stored, parts));
  if (!file) throw await stackNotFound(place);

  const { deployment, checkpointFields } = parseCheckpoint(place, file);
  const { snapshot, ...sorted } = sortJournals(place, deployment, hash, journals);
  const document = { checkpointFields, deployment: { ...deployment, snapshot } };
  return { ...sorted, file, document, earlierOperations: deployment.snapshot.pendingOperations };
}

export async function loadStack(place: StackPlace): Promise<LoadedStack> {
  // An update that ends during the read makes its journal look unapplied or damaged, until it is read again.
  let lastRevision: string | undefined;
  for (let attempt = 1; ; attempt++) {
    const isLast = attempt === READ_ATTEMPTS;
    try {
      const loaded = await loadOnce(place);
      const isSteady = loaded.file.revision === lastRevision;
      lastRevision = loaded.file.revision;
      if (loaded.reports.length > 0 && !isSteady && !isLast) continue;
      for (const report of loaded.reports) place.context.notice?.(report);
      return loaded;
    } catch (error) {
      if (isLast || errorCode(error) !== "state/journal-damaged") throw error;
    }
  }
}
