// The one way that a file is written: whole, or not at all.
import fs from "node:fs";
import { dirname } from "node:path";
import type writeFileAtomic from "write-file-atomic";
import { asDiskError } from "./disk.js";
import { InPlaceCopy } from "./in-place.js";
import { syncFolder, syncFolderNow } from "./sync-folder.js";
import { followLinks, openOutlet } from "./target.js";

type Chunk = string | Uint8Array;
export type FileContent = Chunk | Iterable<Chunk>;

export interface ReplaceOptions {
  /** Only the owner may read the file, whether or not it was there before. For what holds a secret. */
  readonly private?: boolean;
  /** The exact permissions. By default a file keeps its own. */
  readonly mode?: number;
  /** `false` does not wait for the disk. For what can be made again after a power cut. */
  readonly durable?: boolean;
  /** Where a rename is impossible, copies a whole draft over the file. A power cut can tear that copy, so state never asks. */
  readonly orInPlace?: boolean;
}

const OWNER_READ_WRITE = 0o600;
const OWNER_BITS = 0o700;
// The library writes its content with one call and ignores a short count, which is how a full disk first shows.
// So it gets none, and the draft is filled in its `tmpfileCreated` hook.
const NO_CONTENT = "";

interface Destination {
  readonly path: string;
  readonly mode: number | undefined;
  readonly fsync: boolean;
  readonly inPlace: InPlaceCopy | undefined;
}

/** Loaded on first use, since most commands write nothing. It listens for signals only while it writes. */
function library(): typeof writeFileAtomic {
  return require("write-file-atomic") as typeof writeFileAtomic;
}

export function makeFolderOf(file: string, options: ReplaceOptions): void {
  fs.mkdirSync(dirname(file), { recursive: true, mode: options.private ? OWNER_BITS : undefined });
}

function prepare(file: string, options: ReplaceOptions): Destination {
  const path = followLinks(file);
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  // A rename would get past the permissions of a file that its owner made read-only.
  if (existing) fs.accessSync(path, fs.constants.W_OK);
  else makeFolderOf(path, options);
  const usualMode = options.mode ?? existing?.mode;
  const mode = options.private ? (usualMode ?? OWNER_READ_WRITE) & OWNER_BITS : usualMode;
  const inPlace = existing && options.orInPlace ? new InPlaceCopy(path, mode) : undefined;
  return { path, mode, fsync: options.durable ?? true, inPlace };
}

function openDraft(draft: string, { mode, inPlace }: Destination): number {
  // The final permissions, which the library sets last, may not let us write.
  if (mode) fs.chmodSync(draft, OWNER_READ_WRITE);
  inPlace?.hold(draft);
  return fs.openSync(draft, "r+");
}

function chunksOf(content: FileContent): Iterable<Chunk> {
  return typeof content === "string" || content instanceof Uint8Array ? [content] : content;
}

function replaceNow(destination: Destination, chunks: Iterable<Chunk>): void {
  const tmpfileCreated = (draft: string): void => {
    const descriptor = openDraft(draft, destination);
    try {
      for (const chunk of chunks) fs.writeFileSync(descriptor, chunk);
    } finally {
      fs.closeSync(descriptor);
    }
  };
  const { path, mode, fsync, inPlace } = destination;
  try {
    library().sync(path, NO_CONTENT, { mode, fsync, tmpfileCreated });
    if (fsync) syncFolderNow(dirname(path));
  } catch (error) {
    if (!inPlace?.canMend(error)) throw error;
    if (!inPlace.hasDraft) tmpfileCreated(inPlace.makeSpareDraft());
    inPlace.copy();
  } finally {
    inPlace?.close();
  }
}

/**
 * Replaces a file atomically, through symbolic links, and makes its folder if need be. A failure leaves the old file.
 * A pipe, a device and `/dev/stdout` are written to instead.
 */
export function replaceFile(file: string, content: FileContent, options: ReplaceOptions = {}): void {
  try {
    const outlet = openOutlet(file);
    if (!outlet) return replaceNow(prepare(file, options), chunksOf(content));
    try {
      for (const chunk of chunksOf(content)) outlet.write(chunk);
    } finally {
      outlet.close();
    }
  } catch (error) {
    throw asDiskError("write", file, error);
  }
}

async function replaceFromStream(
  destination: Destination,
  chunks: AsyncIterable<Chunk> | Iterable<Chunk>,
): Promise<void> {
  const tmpfileCreated = async (draft: string): Promise<void> => {
    const output = fs.createWriteStream(draft, { fd: openDraft(draft, destination) });
    const { pipeline } = await import("node:stream/promises");
    await pipeline(chunks, output);
  };
  const { path, mode, fsync, inPlace } = destination;
  try {
    // oxlint-disable-next-line typescript/no-misused-promises -- The library awaits the hook, though its types do not say so.
    await library()(path, NO_CONTENT, { mode, fsync, tmpfileCreated });
    if (fsync) await syncFolder(dirname(path));
  } catch (error) {
    if (!inPlace?.canMend(error)) throw error;
    if (!inPlace.hasDraft) await tmpfileCreated(inPlace.makeSpareDraft());
    inPlace.copy();
  } finally {
    inPlace?.close();
  }
}

/** `replaceFile` for content of any size. The process can be interrupted while it writes. */
export async function replaceFileFromStream(
  file: string,
  chunks: AsyncIterable<Chunk> | Iterable<Chunk>,
  options: ReplaceOptions = {},
): Promise<void> {
  try {
    const outlet = openOutlet(file);
    if (!outlet) return await replaceFromStream(prepare(file, options), chunks);
    try {
      for await (const chunk of chunks) outlet.write(chunk);
    } finally {
      outlet.close();
    }
  } catch (error) {
    throw asDiskError("write", file, error);
  }
}
