import { asDiskError, readIfPresent } from "./disk.js";
import { lockFile, type FileLock } from "./lock.js";
import { makeFolderOf, replaceFile, type ReplaceOptions } from "./replace.js";
import { followLinks } from "./target.js";

function lockForEdit(file: string, options: ReplaceOptions): FileLock {
  try {
    const path = followLinks(file);
    makeFolderOf(path, options);
    return lockFile(path);
  } catch (error) {
    throw asDiskError("write", file, error);
  }
}

/**
 * Reads, changes and replaces a file while no other process does, so that edits made at once are all kept.
 * `change` gets `undefined` for a file that is not there, and returns it to leave the file as it is.
 * It must be quick: ask people and services first, and check in `change` that their answers still hold.
 */
export function editFile(
  file: string,
  change: (current: Buffer | undefined) => string | Uint8Array | undefined,
  options: ReplaceOptions = {},
): void {
  const lock = lockForEdit(file, options);
  function* confirmed(content: string | Uint8Array): Generator<string | Uint8Array> {
    yield content;
    lock.confirm();
  }
  try {
    const content = change(readIfPresent(file));
    if (content !== undefined) replaceFile(file, confirmed(content), options);
  } finally {
    lock.release();
  }
}
