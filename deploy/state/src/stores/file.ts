import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { errorCode } from "@purlin/support";
import { isMissing, syncFolder } from "@purlin/support/files";
import { createDurably, openFileLog, writeNewFile } from "./durable-files.js";
import {
  ABSENT,
  type Condition,
  type ListedObject,
  type ObjectStore,
  type Revision,
  type StoredObject,
} from "./model.js";

/** Pulumi's storage library keeps one beside each file, with a checksum of it. */
const SIDECAR = ".attrs";
/** Not beside the target, because Pulumi takes any file among the locks for a lock. */
const STAGING = ".pulumi/staging";
const STAGED_BESIDE = ".staged";
const STALE_STAGING_MS = 60 * 60_000;
const NO_LINKS = ["EPERM", "ENOTSUP", "ENOSYS", "EXDEV", "EMLINK"];

function revisionOf({ ino, size, mtimeNs }: fs.BigIntStats): Revision {
  return `${ino}-${size}-${mtimeNs}`;
}

function currentRevision(file: string): Condition {
  const stats = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats ? revisionOf(stats) : ABSENT;
}

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}

/** A name that cannot be looked at, such as a link to itself, counts as a file: only reading it fails. */
function describeName(file: string): { isFolder: boolean; modified: number; stamp?: string } | undefined {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join("-");
    return { isFolder: stats.isDirectory(), modified: stats.mtimeMs, stamp };
  } catch (error) {
    return isMissing(error) ? undefined : { isFolder: false, modified: 0 };
  }
}

/** False if the file system has no hard links. */
function tryLink(from: string, to: string): boolean {
  try {
    fs.linkSync(from, to);
    return true;
  } catch (error) {
    if (NO_LINKS.includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}

/** A new name is claimed atomically. A revision is compared just before the rename, which a stack's lock covers. */
function publish(staged: string, file: string, condition: Condition | undefined): boolean {
  try {
    if (condition === ABSENT && tryLink(staged, file)) return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  if (condition !== undefined && currentRevision(file) !== condition) return false;
  fs.rmSync(file + SIDECAR, { force: true });
  fs.renameSync(staged, file);
  return true;
}

async function writeThrough(
  staged: string,
  file: string,
  bytes: Buffer,
  condition: Condition | undefined,
): Promise<Revision | undefined> {
  try {
    await writeNewFile(staged, bytes);
    // A file that its owner has made private stays so.
    const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode;
    if (mode !== undefined && mode !== fs.statSync(staged).mode) fs.chmodSync(staged, mode);
    const revision = currentRevision(staged) as Revision;
    return (await createDurably(file, () => publish(staged, file, condition))) ? revision : undefined;
  } finally {
    fs.rmSync(staged, { force: true });
  }
}

function randomName(): string {
  return randomBytes(8).toString("hex");
}

export class FileStore implements ObjectStore {
  private isSwept = false;

  constructor(private readonly root: string) {}

  readonly disk: NonNullable<ObjectStore["disk"]> = {
    openLog: (key) => openFileLog(this.address(key)),
    find: async (key) => {
      const found = describeName(this.address(key));
      return found && !found.isFolder ? { key, modified: found.modified } : undefined;
    },
    link: async (from, to) => {
      const staged = this.stagingFile();
      try {
        if (!tryLink(this.address(from), staged)) return false;
        return await createDurably(this.address(to), () => publish(staged, this.address(to), undefined));
      } finally {
        fs.rmSync(staged, { force: true });
      }
    },
  };

  address(key: string): string {
    return join(this.root, key);
  }

  async get(key: string): Promise<StoredObject | undefined> {
    let descriptor: number;
    try {
      descriptor = fs.openSync(this.address(key), "r");
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
    try {
      return { revision: revisionOf(fs.fstatSync(descriptor, { bigint: true })), bytes: fs.readFileSync(descriptor) };
    } finally {
      fs.closeSync(descriptor);
    }
  }

  async put(key: string, bytes: Buffer, condition?: Condition): Promise<Revision | undefined> {
    const file = this.address(key);
    try {
      return await writeThrough(this.stagingFile(), file, bytes, condition);
    } catch (error) {
      if (errorCode(error) !== "EXDEV") throw error;
      // This part of the backend is a volume of its own.
      return writeThrough(`${file}.${randomName()}${STAGED_BESIDE}`, file, bytes, condition);
    }
  }

  async list(prefix: string): Promise<ListedObject[]> {
    const objects: ListedObject[] = [];
    const visit = (folder: string): void => {
      for (const name of namesIn(this.address(folder))) {
        const key = folder + name;
        if (!key.startsWith(prefix)) continue;
        const isObject = !name.endsWith(SIDECAR) && !name.endsWith(STAGED_BESIDE);
        const found = describeName(this.address(key));
        if (found?.isFolder) visit(`${key}/`);
        else if (found && isObject) objects.push({ key, modified: found.modified, stamp: found.stamp });
      }
    };
    visit(prefix.slice(0, prefix.lastIndexOf("/") + 1));
    return objects;
  }

  async delete(key: string, revision?: Revision): Promise<void> {
    const file = this.address(key);
    if (revision !== undefined && currentRevision(file) !== revision) return;
    fs.rmSync(file + SIDECAR, { force: true });
    fs.rmSync(file, { force: true });
    // What is worth a condition, such as a checkpoint, must not come back after a power cut.
    if (revision !== undefined) await syncFolder(dirname(file));
  }

  async close(): Promise<void> {}

  private stagingFile(): string {
    const file = this.address(`${STAGING}/${randomName()}`);
    fs.mkdirSync(dirname(file), { recursive: true });
    if (!this.isSwept) this.sweep(dirname(file));
    return file;
  }

  /** Removes what killed processes left. */
  private sweep(folder: string): void {
    this.isSwept = true;
    for (const file of namesIn(folder).map((name) => join(folder, name))) {
      const changed = fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity;
      if (Date.now() - changed > STALE_STAGING_MS) fs.rmSync(file, { force: true });
    }
  }
}
