import { posix } from "node:path";
import { hashOf } from "../journal/format.js";
import { copyJournals, newJournalId } from "../journal/storage.js";
import { acquireLock } from "../locks/acquire.js";
import { mapConcurrently } from "../stores/bucket.js";
import * as checkpoints from "./checkpoint-file.js";
import { CheckpointWriter } from "./checkpoint-writer.js";
import type { RenameOptions } from "./model.js";
import type { StackPlace } from "./place.js";
import { runTransaction, settle } from "./settle.js";
import { preparePart } from "./transaction.js";

/** Each may be a whole state, which is held in memory on its way. */
const COPIES_AT_ONCE = 8;

/** The keys of a stack's history, backups and tags, each with its key under the new name. */
async function belongings(from: StackPlace, to: StackPlace): Promise<[string, string][]> {
  const moves: [string, string][] = [[from.keys.tags, to.keys.tags]];
  for (const folder of ["history", "backups"] as const) {
    for (const key of await from.bucket.keysIn(from.keys[folder])) {
      const name = posix.basename(key);
      const newName = name.startsWith(from.ref.name) ? to.ref.name + name.slice(from.ref.name.length) : name;
      moves.push([key, `${to.keys[folder]}/${newName}`]);
    }
  }
  for (const key of await checkpoints.copiesBeside(from)) {
    moves.push([key, to.keys.checkpoint + key.slice(from.keys.checkpoint.length)]);
  }
  return moves;
}

/** `json` is the checkpoint of the new stack. */
export async function renameStack(
  source: CheckpointWriter,
  place: StackPlace,
  json: Buffer,
  { record, onCommit }: RenameOptions,
): Promise<void> {
  const checkpoint = await checkpoints.prepareCheckpoint(place, json);
  if (checkpoint.key === source.file.key) throw checkpoints.stackExists(place);
  const target = { place, lock: await acquireLock(place, { operation: "stack rename" }) };
  const transactionId = newJournalId();
  let renamed: CheckpointWriter | undefined;
  const prepare = async (): Promise<void> => {
    const arrival = { transactionId, kind: "renamed-from", base: hashOf(checkpoint.bytes) } as const;
    await preparePart(place, arrival, Buffer.from(source.place.ref.fullName));
    const departure = { transactionId, kind: "renamed-to", base: hashOf(source.file.bytes) } as const;
    await preparePart(source.place, departure, Buffer.from(place.ref.fullName));
    renamed = new CheckpointWriter(place, target.lock, await checkpoints.createCheckpoint(place, checkpoint));
    const moves = await belongings(source.place, place);
    await mapConcurrently(moves, ([original, key]) => place.bucket.copy(original, key), COPIES_AT_ONCE);
    await copyJournals(source.place, place);
  };
  try {
    await settle(target);
    if ((await checkpoints.checkpointKeys(place)).length > 0) throw checkpoints.stackExists(place);
    await runTransaction({ id: transactionId, parties: [source, target], prepare, onCommit });
    await renamed?.addRecord(record);
  } finally {
    await target.lock.release();
  }
}
