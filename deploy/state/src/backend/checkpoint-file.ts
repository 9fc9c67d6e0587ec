// A stack's checkpoint in the backend, and the copies that are kept of it.
import { posix } from "node:path";
import { backendSwitch } from "@purlin/support";
import { compress, COMPRESSION_SUFFIXES } from "../checkpoint/compression.js";
import { UserError } from "../error-codes.js";
import { hashOf } from "../journal/format.js";
import { ABSENT, type StoredObject } from "../stores/model.js";
import { nextStamp, type StackPlace } from "./place.js";
import { readDecision } from "./transaction.js";

export interface CheckpointFile extends StoredObject {
  readonly key: string;
}

/** A checkpoint as it will be stored. */
export type NewCheckpoint = Omit<CheckpointFile, "revision">;

const COPY_SUFFIX = /^(\.gz|\.zst)?\.(bak|\d+)$/;

/** Newest first. A change of compression that was interrupted leaves two. */
export async function checkpointKeys({ bucket, keys }: StackPlace): Promise<string[]> {
  const found = await bucket.find(keys.checkpoint, COMPRESSION_SUFFIXES);
  found.reverse().sort((left, right) => right.modified - left.modified);
  return found.map(({ key }) => key);
}

/** The keys of the `.bak` files, and of the dated copies that `RETAIN_CHECKPOINTS` keeps. */
export async function copiesBeside({ bucket, keys }: StackPlace): Promise<string[]> {
  const found = (await bucket.list(keys.checkpoint)).map(({ key }) => key);
  return found.filter((key) => COPY_SUFFIX.test(key.slice(keys.checkpoint.length)));
}

export async function fetchCheckpoint(place: StackPlace): Promise<CheckpointFile | undefined> {
  const keys = await checkpointKeys(place);
  for (const key of keys) {
    const object = await place.bucket.get(key);
    if (!object) continue;
    // A write with another compression makes a new object, so no condition keeps it out when it arrives late.
    const isVoid = key !== keys.at(-1) && (await readDecision(place, hashOf(object.bytes))) === false;
    if (!isVoid) return { key, ...object };
  }
  return undefined;
}

export async function prepareCheckpoint(place: StackPlace, json: Buffer): Promise<NewCheckpoint> {
  return { key: place.keys.checkpoint + place.compression, bytes: await compress(json, place.compression) };
}

export function stackExists({ ref }: Pick<StackPlace, "ref">): UserError {
  return new UserError(`The stack '${ref.name}' already exists.`, {
    code: "stack/exists",
    fix: `Select it with \`purlin stack select ${ref.name}\`.`,
  });
}

/** Rejects with `stack/exists` if there is one. */
export async function createCheckpoint(place: StackPlace, { key, bytes }: NewCheckpoint): Promise<CheckpointFile> {
  await place.layout.record();
  const isFree = (await checkpointKeys(place)).length === 0;
  const revision = isFree ? await place.bucket.put(key, bytes, ABSENT) : undefined;
  if (revision === undefined) throw stackExists(place);
  return { key, bytes, revision };
}

export function changedMeanwhile({ bucket }: StackPlace, { key }: CheckpointFile): UserError {
  return new UserError(`${bucket.address(key)} was changed by another process during this run.`, {
    code: "state/conflict",
  });
}

/** Atomic. Rejects if the checkpoint is no longer `previous`. */
export async function replaceCheckpoint(
  place: StackPlace,
  previous: CheckpointFile,
  { key, bytes }: NewCheckpoint,
): Promise<CheckpointFile> {
  const { bucket, context } = place;
  await bucket.putCopy(`${previous.key}.bak`, previous.bytes, previous.key);
  const isSameKey = key === previous.key;
  const isCurrent = isSameKey || (await bucket.get(previous.key))?.revision === previous.revision;
  const replaced = isSameKey ? previous : await bucket.get(key);
  const revision = isCurrent ? await bucket.put(key, bytes, replaced?.revision ?? ABSENT) : undefined;
  if (revision === undefined) throw changedMeanwhile(place, previous);
  if (!isSameKey) await bucket.delete(previous.key, previous.revision);
  if (backendSwitch(context.env, "RETAIN_CHECKPOINTS", "PULUMI_RETAIN_CHECKPOINTS")) {
    await bucket.put(`${key}.${nextStamp()}`, bytes);
  }
  return { key, bytes, revision };
}

export function keepsBackups({ context }: StackPlace): boolean {
  return !backendSwitch(context.env, "DISABLE_CHECKPOINT_BACKUPS", "PULUMI_DISABLE_CHECKPOINT_BACKUPS");
}

export function newBackupKey({ keys, ref }: StackPlace, checkpointKey: string): string {
  const extension = posix.basename(checkpointKey).slice(ref.name.length);
  return `${keys.backups}/${ref.name}.${nextStamp()}${extension}`;
}
