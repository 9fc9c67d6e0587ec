// A new name, or its removal, survives a power cut only once its folder is synced.
import * as fs from "node:fs";
import { promisify } from "node:util";
import { errorCode } from "../errors.js";

/** Some network file systems and mounts into containers cannot sync a folder, and Windows never can. */
function isUnsupported(error: unknown): boolean {
  return process.platform === "win32" || errorCode(error) === "EINVAL" || errorCode(error) === "ENOTSUP";
}

export function syncFolderNow(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(folder, "r");
    fs.fsyncSync(descriptor);
  } catch (error) {
    if (!isUnsupported(error)) throw error;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Waits for the device off the main thread. */
export async function syncFolder(folder: string): Promise<void> {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(folder, "r");
    await promisify(fs.fsync)(descriptor);
  } catch (error) {
    if (!isUnsupported(error)) throw error;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
