// Files that only save time. One that is damaged is as good as none, and one that cannot be written stops nothing.
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { replaceFile } from "./replace.js";

const CHECKSUM_LENGTH = 64;

function checksumOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A digest of plain data, to name a cache or to tell what it was made from. */
export function cacheKeyOf(value: unknown): string {
  return checksumOf(JSON.stringify(value));
}

export interface FileStamp {
  readonly file: string;
  readonly size?: number;
  /** Unlike the time of modification, no tool can set it back. Absent, like `size`, where there is no such file. */
  readonly changedAt?: number;
}

/** Tells that a file has changed without reading it. */
export function fileStamp(file: string): FileStamp {
  const stats = statSync(file, { throwIfNoEntry: false });
  return { file, size: stats?.size, changedAt: stats?.ctimeMs };
}

/** Changes when another folder takes this one's name. A process that works in the old one stays there. */
export function folderIdentity(folder: string): string | undefined {
  const stats = statSync(folder, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

/** Nothing, unless the file holds exactly what `writeCache` put there. */
export function readCache(file: string): Buffer | undefined {
  try {
    const bytes = readFileSync(file);
    const content = bytes.subarray(CHECKSUM_LENGTH);
    return bytes.toString("latin1", 0, CHECKSUM_LENGTH) === checksumOf(content) ? content : undefined;
  } catch {
    return undefined;
  }
}

/** It is private, since it may hold the user's code. The checksum stands in for waiting on the disk. */
export function writeCache(file: string, content: string | Uint8Array): void {
  try {
    replaceFile(file, [checksumOf(content), content], { mode: 0o600, durable: false });
  } catch {
    // The next run is only slower.
  }
}

export function readJsonCache<Entry>(file: string): Entry | undefined {
  const bytes = readCache(file);
  return bytes && (JSON.parse(bytes.toString()) as Entry);
}

export function writeJsonCache(file: string, entry: object): void {
  writeCache(file, JSON.stringify(entry));
}
