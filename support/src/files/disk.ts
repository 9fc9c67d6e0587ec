import { readFileSync } from "node:fs";
import { errorCode, messageOf, UserError } from "../errors.js";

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

export function readIfPresent(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw diskError("read", file, error);
  }
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
