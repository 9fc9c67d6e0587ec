import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { UserError } from "../error-codes.js";
import { errorCode, isUserError, messageOf } from "../errors.js";
import { MEGABYTE, tooManyBytes } from "../limits.js";

const SMALLEST_READ = 16 * 1024;

export function isMissing(error: unknown): boolean {
  const code = errorCode(error);
  return code === "ENOENT" || code === "ENOTDIR";
}

export function diskError(action: string, file: string, cause: unknown): UserError {
  const isFull = errorCode(cause) === "ENOSPC" || errorCode(cause) === "EDQUOT";
  return new UserError(`Could not ${action} ${file}: ${messageOf(cause)}`, {
    code: "file/io",
    fix: isFull ? "Free some disk space and try again." : undefined,
    cause,
  });
}

/** Reports a failure of the system as a `UserError`, and leaves any other error as it is. */
export function asDiskError(action: string, file: string, error: unknown): unknown {
  const isFromSystem = typeof error === "object" && error !== null && "syscall" in error;
  return isFromSystem ? diskError(action, file, error) : error;
}

/** A pipe or a device has no size to check beforehand, and may never end. */
function readAtMost(file: string, megabytes: number): Buffer {
  const descriptor = openSync(file, "r");
  try {
    const chunks: Buffer[] = [];
    const { size } = fstatSync(descriptor);
    let total = 0;
    let buffer = Buffer.alloc(0);
    while (Math.max(size, total) <= megabytes * MEGABYTE) {
      if (buffer.length === 0) buffer = Buffer.allocUnsafe(Math.max(size - total, SMALLEST_READ));
      const count = readSync(descriptor, buffer);
      if (count === 0) return chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks);
      chunks.push(buffer.subarray(0, count));
      buffer = buffer.subarray(count);
      total += count;
    }
    throw tooManyBytes(megabytes, { file });
  } finally {
    closeSync(descriptor);
  }
}

/** With `megabytes`, a larger file is refused without being read to its end. */
export function readIfPresent(file: string, megabytes?: number): Buffer | undefined {
  try {
    return megabytes === undefined ? readFileSync(file) : readAtMost(file, megabytes);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw isUserError(error) ? error : diskError("read", file, error);
  }
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
