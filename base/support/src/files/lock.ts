// A lock on a file, between processes. Node has no flock(2), and the libraries that use one lock file
// race when they take it from a dead holder. Here each contender has a marker of its own, and holds the lock
// when it sees no other. So removing a dead holder's marker can never remove a live one.
import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../error-codes.js";
import { errorCode } from "../errors.js";
import { isRunning } from "../processes/running.js";
import { pause } from "./disk.js";

const HEARTBEAT_MS = 1000;
/** How long a holder may give no sign of life, when it is in another container or on another machine. */
const LONGEST_SILENCE_MS = 10_000;
/** The same for one whose process ID is in use. It may be busy, or stopped, or the ID may be another's by now. */
const LONGEST_LOCAL_SILENCE_MS = 45_000;
const GIVE_UP_AFTER_MS = 120_000;
const LONGEST_PAUSE_MS = 200;
const PROCESS_NAMESPACE = "/proc/self/ns/pid";

export interface FileLock {
  /** Throws if the lock was held so long that another process took it for abandoned. */
  confirm(): void;
  release(): void;
}

/** Names the set of processes among which a process ID has a meaning. */
function processSpace(): string {
  const namespace = fs.existsSync(PROCESS_NAMESPACE) ? fs.readlinkSync(PROCESS_NAMESPACE) : "";
  return createHash("sha256").update(`${hostname()} ${namespace}`).digest("hex").slice(0, 12);
}

/** With `recursive`, Node reports a folder that is removed meanwhile with several different errors. */
function makeFolder(folder: string): void {
  try {
    fs.mkdirSync(folder);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}

class Contender implements FileLock {
  readonly #file: string;
  readonly #folder: string;
  readonly #space = processSpace();
  readonly #name = `${this.#space}-${process.pid}-${randomBytes(6).toString("hex")}`;
  /** Times are from our own clock, as that of a shared disk may differ. */
  readonly #firstSeen = new Map<string, number>();
  #marker = "";
  #attempts = 0;
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(file: string) {
    this.#file = file;
    this.#folder = join(dirname(file), `.${basename(file)}.lock`);
  }

  tryToHold(): boolean {
    // A new name each time, so that a rival which keeps trying is not taken for one that is stuck.
    this.#marker = `${this.#name}-${this.#attempts++}`;
    try {
      makeFolder(this.#folder);
      fs.writeFileSync(join(this.#folder, this.#marker), "", { flag: "wx" });
    } catch (error) {
      // The last holder has just removed the folder.
      if (errorCode(error) === "ENOENT" && fs.existsSync(dirname(this.#folder))) return false;
      throw error;
    }
    const rivals = fs.readdirSync(this.#folder).filter((marker) => marker !== this.#marker);
    const abandoned = rivals.filter((marker) => this.#isAbandoned(marker));
    for (const marker of abandoned) fs.rmSync(join(this.#folder, marker), { force: true, recursive: true });
    if (abandoned.length < rivals.length) {
      this.release();
      return false;
    }
    this.#heartbeat = setInterval(() => this.#showLife(), HEARTBEAT_MS).unref();
    return true;
  }

  #showLife(): void {
    try {
      fs.utimesSync(join(this.#folder, this.#marker), new Date(), new Date());
    } catch {
      // The lock was taken from us, which `confirm` reports.
    }
  }

  #isAbandoned(marker: string): boolean {
    const [space, pid] = marker.split("-");
    const isLocal = space === this.#space;
    if (isLocal && !isRunning(Number(pid))) return true;
    const signOfLife = `${marker} ${fs.statSync(join(this.#folder, marker), { throwIfNoEntry: false })?.mtimeMs}`;
    const since = this.#firstSeen.get(signOfLife) ?? performance.now();
    this.#firstSeen.set(signOfLife, since);
    return performance.now() - since > (isLocal ? LONGEST_LOCAL_SILENCE_MS : LONGEST_SILENCE_MS);
  }

  confirm(): void {
    if (!fs.existsSync(join(this.#folder, this.#marker))) throw busy(this.#file);
  }

  release(): void {
    clearInterval(this.#heartbeat);
    fs.rmSync(join(this.#folder, this.#marker), { force: true });
    try {
      fs.rmdirSync(this.#folder);
    } catch {
      // Another contender is using the folder, or has removed it.
    }
  }
}

function busy(file: string): UserError {
  return new UserError("Another command is changing this file, so this change was not saved.", {
    code: "file/busy",
    at: { file },
    fix: "Run the command again.",
  });
}

/** Tries until the lock is held, and yields how long to wait after each failure. */
function* attempts(contender: Contender, file: string, patienceMs: number = GIVE_UP_AFTER_MS): Generator<number> {
  const deadline = performance.now() + patienceMs;
  for (let longest = 4; !contender.tryToHold(); longest = Math.min(longest * 2, LONGEST_PAUSE_MS)) {
    if (performance.now() > deadline) throw busy(file);
    yield Math.random() * longest;
  }
}

export function lockFileSync(file: string): FileLock {
  const contender = new Contender(file);
  for (const wait of attempts(contender, file)) pause(wait);
  return contender;
}

export async function lockFile(
  file: string,
  { patienceMs, signal }: { readonly patienceMs?: number; readonly signal?: AbortSignal } = {},
): Promise<FileLock> {
  const contender = new Contender(file);
  for (const wait of attempts(contender, file, patienceMs)) await sleep(wait, undefined, { signal });
  return contender;
}
