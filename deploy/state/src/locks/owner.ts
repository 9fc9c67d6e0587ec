// Who holds a lock, and whether they are still there.
import { readFileSync, readlinkSync } from "node:fs";
import { hostname, uptime, userInfo } from "node:os";
import { errorCode, isObject, parseSmallObject, type Env } from "@purlin/support";
import { unlessFailing } from "../unless-failing.js";

/** Pulumi's lock file, with one more field that it ignores. */
export interface LockOwner {
  readonly pid: number;
  readonly username: string;
  readonly hostname: string;
  readonly timestamp: string;
  readonly purlin?: {
    readonly version: 1;
    readonly operation?: string;
    /** These three are Linux's. With them, a process ID means one process. */
    readonly bootId?: string;
    readonly pidNamespace?: string;
    readonly processStart?: string;
  };
}

export type Liveness = "alive" | "dead" | "unknown";

const bootId = (): string | undefined =>
  unlessFailing(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim());
const pidNamespace = (): string | undefined => unlessFailing(() => readlinkSync("/proc/self/ns/pid"));

function processStatus(pid: number): { state?: string; start?: string } {
  const stat = unlessFailing(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  // The command's name comes first, in brackets, and may hold spaces.
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { state: fields?.[0], start: fields?.[19] };
}

export function userName(env: Env): string {
  return unlessFailing(() => userInfo().username) ?? env.USER ?? "unknown";
}

export function thisProcess(env: Env, operation: string | undefined): LockOwner {
  const processStart = processStatus(process.pid).start;
  return {
    pid: process.pid,
    username: userName(env),
    hostname: hostname(),
    timestamp: new Date().toISOString(),
    purlin: { version: 1, operation, bootId: bootId(), pidNamespace: pidNamespace(), processStart },
  };
}

export function parseOwner(bytes: Buffer): LockOwner | undefined {
  const json = parseSmallObject(bytes);
  if (!json || !Number.isInteger(json.pid) || typeof json.hostname !== "string") return undefined;
  return { ...json, purlin: isObject(json.purlin) ? json.purlin : undefined } as LockOwner;
}

export function describeOwner(owner: LockOwner | undefined): string {
  if (!owner) return "an unknown owner";
  const program = owner.purlin ? ["purlin", owner.purlin.operation].join(" ").trim() : "pulumi";
  return `${owner.username}@${owner.hostname} (${program}, pid ${owner.pid}, since ${owner.timestamp})`;
}

function processExists(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

/** `isOnDisk` says that the lock is in a folder of this machine, and not in a store that its clones may share. */
export function livenessOf(owner: LockOwner | undefined, isOnDisk: boolean): Liveness {
  if (!owner || owner.hostname !== hostname() || owner.pid <= 0) return "unknown";
  const { purlin } = owner;
  if (purlin && purlin.version !== 1) return "unknown";
  if (purlin && purlin.bootId !== bootId()) {
    const isFromBeforeBoot = Date.parse(owner.timestamp) < Date.now() - uptime() * 1000;
    return isOnDisk && isFromBeforeBoot ? "dead" : "unknown";
  }
  if (purlin && purlin.pidNamespace !== pidNamespace()) return "unknown";
  if (!processExists(owner.pid)) return "dead";
  const { state, start } = processStatus(owner.pid);
  const isAnotherProcess = start !== undefined && purlin?.processStart !== undefined && start !== purlin.processStart;
  return state === "Z" || isAnotherProcess ? "dead" : "alive";
}
