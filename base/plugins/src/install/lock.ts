// Pulumi holds flock(2) on FOLDER.lock, which Node cannot take. So we wait for Pulumi's lock and keep one of our own.
import { existsSync, readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { lockFile } from "@purlin/support/files";
import { Marker } from "../cache.js";

const POLL_MS = 100;
const ABANDONED_AFTER_MS = 30_000;
const KERNEL_LOCKS = "/proc/locks";

function ageMs(file: string): number | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && Date.now() - stats.mtimeMs;
}

function pulumiIsInstalling(folder: string): boolean {
  const lock = statSync(folder + Marker.lock, { throwIfNoEntry: false, bigint: true });
  if (!lock) return false;
  if (!existsSync(KERNEL_LOCKS)) return (ageMs(folder + Marker.partial) ?? Infinity) < ABANDONED_AFTER_MS;
  return new RegExp(`FLOCK .*:${lock.ino} `).test(readFileSync(KERNEL_LOCKS, "utf8"));
}

/** Runs `install` while nobody else installs into `folder`. */
export async function withInstallLock<T>(
  folder: string,
  signal: AbortSignal | undefined,
  install: () => Promise<T>,
): Promise<T> {
  // A download may take any time, and a holder that dies is passed over.
  const lock = await lockFile(folder, { signal, patienceMs: Infinity });
  try {
    while (pulumiIsInstalling(folder)) await sleep(POLL_MS, undefined, { signal });
    return await install();
  } finally {
    lock.release();
  }
}
