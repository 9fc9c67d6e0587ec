// Pulumi holds flock(2) on FOLDER.lock, which Node cannot take. So we wait for Pulumi's lock and keep one of our own.
import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "@purlin/support";
import { Marker } from "../cache.js";

const OWN_LOCK = ".purlin-lock";
const POLL_MS = 100;
const HEARTBEAT_MS = 2000;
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

function tryLock(file: string): boolean {
  try {
    writeFileSync(file, "", { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    if ((ageMs(file) ?? 0) > ABANDONED_AFTER_MS) rmSync(file, { force: true });
    return false;
  }
}

function touch(file: string): void {
  if (existsSync(file)) utimesSync(file, new Date(), new Date());
}

/** Runs `install` while nobody else installs into `folder`. */
export async function withInstallLock<T>(
  folder: string,
  signal: AbortSignal | undefined,
  install: () => Promise<T>,
): Promise<T> {
  const file = folder + OWN_LOCK;
  while (pulumiIsInstalling(folder) || !tryLock(file)) await sleep(POLL_MS, undefined, { signal });
  // The lock's age shows that its owner lives, even one in another container, where a process ID would not.
  const heartbeat = setInterval(touch, HEARTBEAT_MS, file);
  try {
    return await install();
  } finally {
    clearInterval(heartbeat);
    rmSync(file, { force: true });
  }
}
