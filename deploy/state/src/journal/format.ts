// A journal is lines of `CHECKSUM JSON`: a header, and then one numbered batch of changes for each sync.
import { createHash } from "node:crypto";
import { isObject, type JsonObject } from "@purlin/support";
import { decodeResource, encodeResource } from "../checkpoint/resources.js";
import { encodeEncrypted } from "../checkpoint/sealing.js";
import { UserError } from "../error-codes.js";
import { jsonChunks, readJson } from "../large-json/index.js";
import type { SecretsManager } from "../secrets/model.js";
import type { StateChange } from "../snapshot/index.js";

const JOURNAL_VERSION = 1;
const CHECKSUM_LENGTH = 16;
const NEWLINE = 0x0a;
/** It cannot occur inside a line, where JSON has no spaces outside strings and no bare quotes inside them. */
const BATCH_START = ' {"batch":';

export interface Batch {
  /** Counted from 0. */
  readonly batch: number;
  readonly changes: readonly JsonObject[];
}

export interface JournalContent {
  /** The hash of the checkpoint that it extends. Unset if the header is torn, damaged or gone. */
  readonly base: string | undefined;
  readonly batches: readonly Batch[];
  /** Why reading stopped before the end, unless that was only a torn write. */
  readonly damage?: UserError;
}

export function hashOf(bytes: Buffer | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

function checksumOf(json: readonly Buffer[]): string {
  const hash = createHash("sha256");
  for (const chunk of json) hash.update(chunk);
  return hash.digest("hex").slice(0, CHECKSUM_LENGTH);
}

function formatLine(record: object): Buffer {
  const json = [...jsonChunks(record)];
  return Buffer.concat([Buffer.from(`${checksumOf(json)} `), ...json, Buffer.of(NEWLINE)]);
}

export function formatHeader(base: string): Buffer {
  return formatLine({ journal: JOURNAL_VERSION, base });
}

export async function formatBatch(
  batch: number,
  changes: readonly StateChange[],
  secrets: SecretsManager,
): Promise<Buffer> {
  const encoded = await encodeEncrypted(secrets.provider, secrets, (writeSecret) =>
    changes.map((change) =>
      "resource" in change ? { ...change, resource: encodeResource(change.resource, writeSecret) } : change,
    ),
  );
  return formatLine({ batch, changes: encoded });
}

export function decodeChange(json: JsonObject, keyIdentity: string): StateChange {
  const change = "resource" in json ? { ...json, resource: decodeResource(json.resource, keyIdentity) } : json;
  return change as StateChange;
}

function jsonOf(line: Buffer): Buffer {
  return line.subarray(CHECKSUM_LENGTH + 1);
}

function isIntact(line: Buffer): boolean {
  return line.toString("latin1", 0, CHECKSUM_LENGTH + 1) === `${checksumOf([jsonOf(line)])} `;
}

/** Each line without its line break, and where it starts. */
function* linesOf(bytes: Buffer): Generator<{ line: Buffer; start: number }> {
  for (let start = 0; start < bytes.length;) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline === -1 ? bytes.length : newline;
    yield { line: bytes.subarray(start, end), start };
    start = end + 1;
  }
}

/** Changes the JSON of each line. One that did not match its checksum still does not. */
export function editRecords(bytes: Buffer, edit: (json: Buffer) => Buffer): Buffer {
  const pieces: Buffer[] = [];
  for (const { line, start } of linesOf(bytes)) {
    const json = edit(jsonOf(line));
    const checksum = isIntact(line) ? Buffer.from(`${checksumOf([json])} `) : line.subarray(0, CHECKSUM_LENGTH + 1);
    const end = start + line.length;
    pieces.push(checksum, json, bytes.subarray(end, end + 1));
  }
  return Buffer.concat(pieces);
}

function parseLine(line: Buffer): JsonObject | undefined {
  try {
    const record = isIntact(line) ? readJson(jsonOf(line)) : undefined;
    return isObject(record) ? record : undefined;
  } catch {
    return undefined;
  }
}

function isBatch(record: JsonObject): record is JsonObject & Batch {
  return typeof record.batch === "number" && Array.isArray(record.changes) && record.changes.every(isObject);
}

export function damagedJournal(problem: string, file: string, line?: number): UserError {
  return new UserError(`The journal of an unfinished update is damaged: ${problem}.`, {
    code: "state/journal-damaged",
    at: { file, line },
    fix: "Restore it from a copy. Or move it away to go on from the last checkpoint, and import what the update made.",
  });
}

/** Only the last write can be torn, and the first write holds the header with batch 0. */
function isTornTail(rest: Buffer, isHeader: boolean): boolean {
  const laterBatch = rest.indexOf(BATCH_START, CHECKSUM_LENGTH + 1);
  return laterBatch === -1 || (isHeader && !rest.includes(BATCH_START, laterBatch + 1));
}

/** `mayBeTorn` is for a file that grows. An object that is put whole has no excuse. */
export function parseJournal(bytes: Buffer, file: string, mayBeTorn: boolean): JournalContent {
  const records: JsonObject[] = [];
  let damage: UserError | undefined;
  for (const { line, start } of linesOf(bytes)) {
    const record = parseLine(line);
    if (!record) {
      const isTorn = mayBeTorn && isTornTail(bytes.subarray(start), start === 0);
      if (!isTorn) damage = damagedJournal("a record does not match its checksum", file, records.length + 1);
      break;
    }
    records.push(record);
  }
  const [header, ...batches] = records;
  if (typeof header?.base !== "string") return { base: undefined, batches: records.filter(isBatch), damage };
  if (header.journal !== JOURNAL_VERSION) {
    throw new UserError(`The journal has format version ${JSON.stringify(header.journal)}.`, {
      code: "state/unsupported",
      at: { file },
      fix: "Upgrade Purlin.",
    });
  }
  return { base: header.base, batches: batches.filter(isBatch), damage };
}
