// A Unix socket in a folder that only its owner can enter.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Accept, Listener } from "./model.js";

const SCHEME = "unix://";
/** A socket's path has at most 103 bytes on macOS, and peers read the address as a URL. */
const USABLE_FOLDER = /^\/[\w./-]{0,70}$/;

const ownFolders = new Set<string>();

export function socketPathOf(address: string): string | undefined {
  return address.startsWith(SCHEME) ? address.slice(SCHEME.length) : undefined;
}

export function removeSocketFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  ownFolders.delete(folder);
  if (ownFolders.size === 0) process.off("exit", removeAllFolders);
}

function removeAllFolders(): void {
  ownFolders.forEach(removeSocketFolder);
}

/** Only this user can enter it. It is removed when the process ends, if not before. */
export function makeSocketFolder(): string {
  const folder = mkdtempSync(join(USABLE_FOLDER.test(tmpdir()) ? tmpdir() : "/tmp", "purlin-"));
  if (ownFolders.size === 0) process.on("exit", removeAllFolders);
  ownFolders.add(folder);
  return folder;
}

/** With `beside`, the socket goes in the folder of that one, whose owner clears it away even if we are killed. */
export async function listenOnPrivateSocket(accept: Accept, beside: string = ""): Promise<Listener> {
  const neighbour = socketPathOf(beside);
  const folder = neighbour ? dirname(neighbour) : makeSocketFolder();
  const path = join(folder, randomBytes(6).toString("hex"));
  const server = createServer(accept);
  const close = (): void => {
    server.close();
    if (!neighbour) removeSocketFolder(folder);
  };
  try {
    await once(server.listen(path), "listening");
  } catch (error) {
    close();
    throw error;
  }
  return { address: SCHEME + path, unref: () => void server.unref(), close };
}
