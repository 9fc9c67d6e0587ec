import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode, messageOf, UserError } from "@purlin/support";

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

export function readIfPresent(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw diskError("read", file, error);
  }
}

function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = fs.openSync(folder, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export interface WriteOptions {
  /** For a new file. An existing one keeps its own. */
  readonly mode?: number;
}

/**
 * Writes a small local file atomically and durably, through a symbolic link if it is one.
 * It is synchronous so that a read, change and write cannot interleave with another in this process.
 */
export function writeLocalFile(file: string, bytes: Buffer | string, options: WriteOptions = {}): void {
  try {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    const target = existing ? fs.realpathSync(file) : file;
    if (existing) fs.accessSync(target, fs.constants.W_OK);
    const folder = dirname(target);
    const temporary = join(folder, `.${basename(target)}.${randomBytes(6).toString("hex")}.tmp`);
    fs.mkdirSync(folder, { recursive: true, mode: options.mode === 0o600 ? 0o700 : undefined });
    try {
      fs.writeFileSync(temporary, bytes, { mode: options.mode, flush: true });
      if (existing) fs.chmodSync(temporary, existing.mode);
      fs.renameSync(temporary, target);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
    syncFolder(folder);
  } catch (error) {
    throw diskError("write", file, error);
  }
}
