import { posix } from "node:path";
import { UserError } from "@purlin/support";
import { compress, COMPRESSION_SUFFIXES, decompress } from "../checkpoint/compression.js";
import { parseDeployment } from "../checkpoint/stack-state.js";
import type { ConfigValue } from "../config/model.js";
import { isObject, parseJsonObject, stringifyExact } from "../json.js";
import { mapConcurrently } from "../stores/bucket.js";
import { keepsBackups, newBackupKey, type CheckpointFile } from "./checkpoint-file.js";
import type { HistoryEntry, StackState, UpdateRecord } from "./model.js";
import { nextStamp, type StackPlace } from "./place.js";

const ENTRY_SUFFIX = /\.history\.json(\.gz|\.zst)?$/;

/** Oldest first. An entry's version is its place in this list, since Pulumi writes 0 in every one. */
async function entryKeys({ bucket, keys }: StackPlace): Promise<string[]> {
  return (await bucket.keysIn(keys.history)).filter((key) => ENTRY_SUFFIX.test(key));
}

export async function addToHistory(place: StackPlace, record: UpdateRecord, file: CheckpointFile): Promise<void> {
  const { bucket, keys, ref, compression } = place;
  const entry = {
    kind: record.kind,
    startTime: Math.floor(record.startTime),
    message: record.message ?? "",
    environment: record.environment ?? {},
    config: Object.fromEntries(record.config ?? []),
    version: 0,
    result: record.result,
    endTime: Math.floor(Date.now() / 1000),
    resourceChanges: record.resourceChanges,
  };
  const stem = `${keys.history}/${ref.name}-${nextStamp()}`;
  const copy = `${stem}.checkpoint.json${compression}`;
  // A real copy, so that an edit of the live file by hand cannot reach the history.
  await bucket.put(copy, file.bytes);
  const bytes = await compress(Buffer.from(stringifyExact(entry)), compression);
  await Promise.all([
    bucket.put(`${stem}.history.json${compression}`, bytes),
    keepsBackups(place) ? bucket.putCopy(newBackupKey(place, file.key), file.bytes, copy) : undefined,
  ]);
}

async function readEntry({ bucket }: StackPlace, key: string, version: number): Promise<HistoryEntry> {
  const file = bucket.address(key);
  const bytes = (await bucket.get(key))?.bytes ?? Buffer.alloc(0);
  const json = parseJsonObject(decompress(bytes, file).toString());
  if (typeof json?.kind !== "string" || typeof json.startTime !== "number") {
    throw new UserError("This entry of the history is damaged.", { code: "state/damaged", at: { file } });
  }
  const config = new Map(Object.entries(isObject(json.config) ? json.config : {}) as [string, ConfigValue][]);
  const environment = isObject(json.environment) ? json.environment : {};
  return { ...json, config, environment, version } as unknown as HistoryEntry;
}

export async function readHistory(place: StackPlace, pageSize = 0, page = 1): Promise<HistoryEntry[]> {
  const newestFirst = [...(await entryKeys(place)).entries()].reverse();
  const start = (Math.max(page, 1) - 1) * pageSize;
  const wanted = pageSize > 0 ? newestFirst.slice(start, start + pageSize) : newestFirst;
  return mapConcurrently(wanted, ([index, key]) => readEntry(place, key, index + 1));
}

export async function stateAt(place: StackPlace, version: number): Promise<StackState> {
  const keys = await entryKeys(place);
  const stem = keys[version - 1]?.replace(ENTRY_SUFFIX, ".checkpoint.json");
  for (const suffix of stem ? COMPRESSION_SUFFIXES : []) {
    const object = await place.bucket.get(stem + suffix);
    if (object) return parseDeployment(object.bytes, place.bucket.address(stem + suffix));
  }
  throw new UserError(`The history of stack ${place.ref.name} has no state for version ${version}.`, {
    code: "stack/no-version",
    fix: keys.length > 0 ? `Its versions are 1 to ${keys.length}. See \`purlin stack history\`.` : "It is empty.",
  });
}

export async function copyHistory(from: StackPlace, to: StackPlace): Promise<void> {
  const { bucket } = from;
  await mapConcurrently(await bucket.keysIn(from.keys.history), async (key) => {
    const name = posix.basename(key);
    const object = name.startsWith(`${from.ref.name}-`) ? await bucket.get(key) : undefined;
    const renamed = `${to.keys.history}/${to.ref.name}${name.slice(from.ref.name.length)}`;
    if (object) await bucket.putCopy(renamed, object.bytes, key);
  });
}
