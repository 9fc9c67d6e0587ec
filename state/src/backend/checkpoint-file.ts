// A stack's checkpoint in the backend, and the copies that are kept of it.
import { posix } from "node:path";
import { UserError } from "@purlin/support";
import { compress, COMPRESSION_SUFFIXES } from "../checkpoint/compression.js";
import { backendSwitch } from "../environment.js";
import { ABSENT, type StoredObject } from "../stores/model.js";
import { nextStamp, type StackPlace } from "./place.js";

export interface CheckpointFile extends StoredObject {
  readonly key: string;
}

/** Newest first. A change of compression that was interrupted leaves two. */
export async function checkpointKeys({ bucket, keys }: StackPlace): Promise<string[]> {
  const names = COMPRESSION_SUFFIXES.map((suffix) => keys.checkpoint + suffix);
  const found = (await bucket.list(keys.checkpoint)).filter(({ key }) => names.includes(key));
  found.reverse().sort((left, right) => right.modified - left.modified);
  return found.map(({ key }) => key);
}

export async function fetchCheckpoint(place: StackPlace): Promise<CheckpointFile | undefined> {
  for (const key of await checkpointKeys(place)) {
    const object = await place.bucket.get(key);
    if (object) return { key, ...object };
  }
  return undefined;
}

export async function prepareCheckpoint(place: StackPlace, json: Buffer): Promise<{ key: string; bytes: Buffer }> {
  return { key: place.keys.checkpoint + place.compression, bytes: await compress(json, place.compression) };
}

/** Rejects with `stack/exists` if there is one. */
export async function createCheckpoint(place: StackPlace, json: Buffer): Promise<void> {
  const { key, bytes } = await prepareCheckpoint(place, json);
  await place.layout.record();
  if ((await checkpointKeys(place)).length === 0 && (await place.bucket.put(key, bytes, ABSENT))) return;
  throw new UserError(`The stack '${place.ref.name}' already exists.`, {
    code: "stack/exists",
    fix: `Select it with \`purlin stack select ${place.ref.name}\`.`,
  });
}

/** Atomic. Rejects if the checkpoint is no longer `previous`. */
export async function replaceCheckpoint(
  { bucket, context }: StackPlace,
  previous: CheckpointFile,
  { key, bytes }: { key: string; bytes: Buffer },
): Promise<CheckpointFile> {
  await bucket.putCopy(`${previous.key}.bak`, previous.bytes, previous.key);
  const isSameKey = key === previous.key;
  const isCurrent = isSameKey || (await bucket.get(previous.key))?.revision === previous.revision;
  const revision = isCurrent ? await bucket.put(key, bytes, isSameKey ? previous.revision : undefined) : undefined;
  if (revision === undefined) {
    throw new UserError(`${bucket.address(previous.key)} was changed by another process during this run.`, {
      code: "state/conflict",
    });
  }
  if (!isSameKey) await bucket.delete(previous.key);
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
