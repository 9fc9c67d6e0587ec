// Changes to files that hold even when another process is at the same path.
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { identityOf, inspect } from "./paths.js";

export interface FileOnDisk {
  readonly stats: fs.BigIntStats;
  /** Left unread when the file is too large to be a resource. */
  readonly bytes: Buffer | undefined;
}

export const LARGEST_FILE_BYTES = 256 * 1024 * 1024;

/** Undefined unless a regular file is there. A link is not followed. */
export function readRegularFile(path: string): FileOnDisk | undefined {
  if (!inspect(path)?.isFile()) return undefined;
  // The flags cover a link or a pipe that has taken its place since.
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  try {
    const stats = fs.fstatSync(descriptor, { bigint: true });
    if (!stats.isFile()) return undefined;
    return { stats, bytes: stats.size > LARGEST_FILE_BYTES ? undefined : fs.readFileSync(descriptor) };
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Fails with `EEXIST` if anything is at the path, even a dangling link. With no mode, the umask decides. */
export function createFile(path: string, content: string, mode?: number, owner?: fs.BigIntStats): fs.BigIntStats {
  const descriptor = fs.openSync(path, "wx", mode ?? 0o666);
  try {
    // Only root can give a file away, and only root would otherwise take it from its owner unasked.
    if (owner && process.getuid?.() === 0) fs.fchownSync(descriptor, Number(owner.uid), Number(owner.gid));
    if (mode !== undefined) fs.fchmodSync(descriptor, mode);
    fs.writeFileSync(descriptor, content);
    return fs.fstatSync(descriptor, { bigint: true });
  } catch (error) {
    fs.rmSync(path, { force: true });
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

function temporaryBeside(path: string): string {
  return join(dirname(path), `.purlin-${randomBytes(6).toString("hex")}`);
}

function isUntouched(path: string, seen: fs.BigIntStats): boolean {
  const now = inspect(path);
  return (
    now !== undefined && identityOf(now) === identityOf(seen) && now.mtimeNs === seen.mtimeNs && now.size === seen.size
  );
}

/** Readers see the old content or the new, whole. Undefined if the file is no longer the one that was `seen`. */
export function replaceFile(
  path: string,
  seen: fs.BigIntStats,
  content: string,
  mode: number,
): fs.BigIntStats | undefined {
  const temporary = temporaryBeside(path);
  const stats = createFile(temporary, content, mode, seen);
  try {
    if (!isUntouched(path, seen)) return undefined;
    fs.renameSync(temporary, path);
    return stats;
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** False, with the file left in place, if it is no longer the one that was `seen`. */
export function removeFile(path: string, seen: fs.BigIntStats): boolean {
  // Under a name that nobody else knows, what is checked is what is removed.
  const aside = temporaryBeside(path);
  fs.renameSync(path, aside);
  const isSame = isUntouched(aside, seen);
  if (!isSame) fs.linkSync(aside, path);
  fs.unlinkSync(aside);
  return isSame;
}
