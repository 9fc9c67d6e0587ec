// Only syncs wait on the device, so only they leave the main thread. The rest costs less than the trip would.
import * as fs from "node:fs";
import { dirname } from "node:path";
import { syncFolder } from "@purlin/support/files";
import type { AppendLog } from "./model.js";

function sync(descriptor: number, call: typeof fs.fsync): Promise<void> {
  return new Promise((resolve, reject) => call(descriptor, (error) => (error ? reject(error) : resolve())));
}

function writeAll(descriptor: number, bytes: Buffer): void {
  for (let offset = 0; offset < bytes.length;) offset += fs.writeSync(descriptor, bytes, offset);
}

/** Makes a name with `create`, with the folders above it, and resolves once all of them are durable. */
export async function createDurably<Result>(file: string, create: () => Result): Promise<Result> {
  const folders = [dirname(file)];
  const firstMade = fs.mkdirSync(dirname(file), { recursive: true });
  while (firstMade && folders.at(-1)!.length >= firstMade.length) folders.push(dirname(folders.at(-1)!));
  const result = create();
  await Promise.all(folders.map(syncFolder));
  return result;
}

export async function writeNewFile(file: string, bytes: Buffer, mode?: number): Promise<void> {
  const descriptor = fs.openSync(file, "wx", mode);
  try {
    writeAll(descriptor, bytes);
    await sync(descriptor, fs.fsync);
  } finally {
    fs.closeSync(descriptor);
  }
}

export async function openFileLog(file: string, mode?: number): Promise<AppendLog> {
  await createDurably(file, () => fs.closeSync(fs.openSync(file, "wx", mode)));
  const descriptor = fs.openSync(file, "a");
  return {
    async append(bytes) {
      writeAll(descriptor, bytes);
      await sync(descriptor, fs.fdatasync);
    },
    close: () => fs.closeSync(descriptor),
  };
}
