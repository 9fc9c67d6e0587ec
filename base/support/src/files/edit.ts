// Read, change and write, while no other process does. So edits that are made at once are all kept.
import { createHash } from "node:crypto";
import { accessSync, constants } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { asDiskError, readIfPresent } from "./disk.js";
import { lockFile, lockFileSync, type FileLock } from "./lock.js";
import { makeFolderOf, replaceFile, type ReplaceOptions } from "./replace.js";
import { followLinks } from "./target.js";

export type ReplaceLocked = (content: string | Uint8Array) => void;

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function pathToLock(file: string, options: ReplaceOptions): string {
  const path = followLinks(file);
  makeFolderOf(path, options);
  if (!options.orInPlace || isWritable(dirname(path))) return path;
  return join(tmpdir(), `purlin-${createHash("sha256").update(path).digest("hex")}`);
}

/** The lock is confirmed once the draft is written, which is as near to the rename as we can get. */
function* confirmed(content: string | Uint8Array, lock: FileLock): Generator<string | Uint8Array> {
  yield content;
  lock.confirm();
}

/** `change` gets `undefined` for a file that is not there, and returns it to leave the file as it is. */
export function editFile(
  file: string,
  change: (current: Buffer | undefined) => string | Uint8Array | undefined,
  options: ReplaceOptions = {},
): void {
  let lock: FileLock;
  try {
    lock = lockFileSync(pathToLock(file, options));
  } catch (error) {
    throw asDiskError("write", file, error);
  }
  try {
    const content = change(readIfPresent(file));
    if (content !== undefined) replaceFile(file, confirmed(content, lock), options);
  } finally {
    lock.release();
  }
}

/** For an edit that awaits something. `work` reads the file itself, and must not ask for the same lock again. */
export async function withFileLock<Result>(
  file: string,
  work: (replace: ReplaceLocked) => Result | Promise<Result>,
): Promise<Result> {
  let lock: FileLock;
  try {
    lock = await lockFile(pathToLock(file, {}));
  } catch (error) {
    throw asDiskError("write", file, error);
  }
  try {
    return await work((content) => replaceFile(file, confirmed(content, lock)));
  } finally {
    lock.release();
  }
}
