import type { ConfigValue } from "@purlin/protocol/stored-config";
import { isObject, isUserError, stringifyExact, type JsonObject } from "@purlin/support";
import { compress, COMPRESSION_SUFFIXES } from "../checkpoint/compression.js";
import { parseDeployment } from "../checkpoint/stack-state.js";
import { readStateJson } from "../checkpoint/state-json.js";
import { UserError } from "../error-codes.js";
import { mapConcurrently } from "../stores/bucket.js";
import { keepsBackups, newBackupKey, type NewCheckpoint } from "./checkpoint-file.js";
import type { HistoryEntry, HistoryQuery, StackState, UpdateRecord } from "./model.js";
import { nextStamp, type StackPlace } from "./place.js";

export const ENTRY_SUFFIX = /\.history\.json(\.gz|\.zst)?$/;

/** Oldest first. An entry's version is its place in this list, since Pulumi writes 0 in every one. */
async function entryKeys({ bucket, keys }: StackPlace): Promise<string[]> {
  return (await bucket.keysIn(keys.history)).filter((key) => ENTRY_SUFFIX.test(key));
}

/** An update from another backend has an end already, and may have no state. */
export async function addToHistory(
  place: StackPlace,
  record: UpdateRecord & { readonly endTime?: number },
  file: NewCheckpoint | undefined,
): Promise<void> {
  const { bucket, keys, ref, compression } = place;
  const entry = {
    kind: record.kind,
    startTime: Math.floor(record.startTime),
    message: record.message ?? "",
    environment: record.environment ?? {},
    config: Object.fromEntries(record.config ?? []),
    version: 0,
    result: record.result,
    endTime: record.endTime ?? Math.floor(Date.now() / 1000),
    resourceChanges: record.resourceChanges,
  };
  const stem = `${keys.history}/${ref.name}-${nextStamp()}`;
  const copy = `${stem}.checkpoint.json${compression}`;
  // A real copy, so that an edit of the live file by hand cannot reach the history.
  if (file) await bucket.put(copy, file.bytes);
  if (file && keepsBackups(place)) await bucket.putCopy(newBackupKey(place, file.key), file.bytes, copy);
  const bytes = await compress(Buffer.from(stringifyExact(entry)), compression);
  await bucket.put(`${stem}.history.json${compression}`, bytes);
}

function isTime(seconds: unknown): seconds is number {
  return typeof seconds === "number" && !Number.isNaN(new Date(seconds * 1000).getTime());
}

/** The fields of an object that are of one type. */
function fieldsOf<Value>(json: unknown, type: "string" | "number"): Record<string, Value> {
  const fields = Object.entries(isObject(json) ? json : {}).filter(([, value]) => typeof value === type);
  return Object.fromEntries(fields) as Record<string, Value>;
}

function decodeEntry(json: JsonObject, version: number): HistoryEntry | undefined {
  const { kind, result, startTime, endTime, message, config } = json;
  if (typeof kind !== "string" || typeof result !== "string" || !isTime(startTime)) return undefined;
  if (config != null && !isObject(config)) return undefined;
  return {
    version,
    kind,
    result: result as HistoryEntry["result"],
    startTime,
    endTime: isTime(endTime) ? endTime : startTime,
    message: typeof message === "string" ? message : "",
    environment: fieldsOf<string>(json.environment, "string"),
    config: new Map(Object.entries(isObject(config) ? config : {}) as [string, ConfigValue][]),
    resourceChanges: fieldsOf<number>(json.resourceChanges, "number"),
  };
}

async function readEntry(
  place: StackPlace,
  key: string,
  version: number,
  { mustBeWhole }: HistoryQuery,
): Promise<HistoryEntry | undefined> {
  const file = place.bucket.address(key);
  try {
    const object = await place.bucket.get(key);
    if (!object) return undefined;
    const entry = decodeEntry(readStateJson(object.bytes, file), version);
    if (entry) return entry;
  } catch (error) {
    if (!isUserError(error) || error.code?.startsWith("backend/")) throw error;
  }
  if (mustBeWhole) {
    const fix = "Restore the file from a copy. Or move it away, to go by the update before it.";
    throw new UserError(`Version ${version} of the history is damaged.`, { code: "state/damaged", at: { file }, fix });
  }
  place.context.notice?.(`Version ${version} of the history is damaged, and is left out: ${file}`);
  return undefined;
}

export async function readHistory(place: StackPlace, query: HistoryQuery = {}): Promise<HistoryEntry[]> {
  const { pageSize = 0, page = 1 } = query;
  const newestFirst = [...(await entryKeys(place)).entries()].reverse();
  const start = (Math.max(page, 1) - 1) * pageSize;
  const wanted = pageSize > 0 ? newestFirst.slice(start, start + pageSize) : newestFirst;
  const entries = await mapConcurrently(wanted, ([index, key]) => readEntry(place, key, index + 1, query));
  return entries.filter((entry) => entry !== undefined);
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

/** The entries go first, so that none is left without its state. */
export async function removeFromHistory({ bucket }: StackPlace, keys: readonly string[]): Promise<void> {
  await bucket.deleteAll(keys.filter((key) => ENTRY_SUFFIX.test(key)));
  await bucket.deleteAll(keys.filter((key) => !ENTRY_SUFFIX.test(key)));
}
