import { spawn, spawnSync, type ChildProcess, type StdioOptions } from "node:child_process";
import { Excerpt } from "../shorten.js";
import type { Environment } from "./executable.js";
import { release, watch } from "./watchdog.js";

export interface SuperviseOptions {
  readonly cwd: string;
  /** The whole environment. */
  readonly env: Environment;
  /** By default there is no input, and both outputs are pipes, which the caller must read. */
  readonly stdio?: StdioOptions;
  /** Lets what the child started in the background live on once the child has ended by itself. */
  readonly keepDescendants?: boolean;
  /** How long after its end its descendants may go on printing. */
  readonly lastOutputMs?: number;
  /** Calls `stop`. */
  readonly signal?: AbortSignal;
}

export interface ProcessExit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
  /** Set when the process could not be started. */
  readonly error?: Error;
}

export interface SupervisedProcess {
  readonly child: ChildProcess;
  /** Resolves when the process has ended and its output is read. Never rejects. */
  readonly exited: Promise<ProcessExit>;
  /** Sends SIGTERM to the process and its descendants, and SIGKILL after `graceMs`. With 0, SIGKILL at once. */
  stop(graceMs?: number): Promise<ProcessExit>;
}

export interface FinishedProcess extends ProcessExit {
  readonly stdout: string;
  readonly stderr: string;
}

const IS_WINDOWS = process.platform === "win32";
/** In characters. Of more than this, the two ends are kept. */
const LONGEST_RESULT = 32 * 2 ** 20;
const DEFAULT_GRACE_MS = 2000;
const LAST_OUTPUT_MS = 500;

function signalTree(pid: number, signal: NodeJS.Signals): void {
  if (IS_WINDOWS) {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore", windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch {
    // The group is empty.
  }
}

function start(file: string, args: readonly string[], options: SuperviseOptions): ChildProcess {
  const { cwd, env, stdio = ["ignore", "pipe", "pipe"] } = options;
  if (!IS_WINDOWS) return watch(() => spawn(file, args, { cwd, env, stdio, detached: true }));
  // Node puts attached children in a job that ends with this process. Hidden, they do not share its console.
  const shell = /\.(cmd|bat)$/i.test(file);
  const quote = (word: string): string => (shell ? `"${word}"` : word);
  return spawn(quote(file), args.map(quote), { cwd, env, stdio, shell, windowsHide: true });
}

function waitForEnd(child: ChildProcess, options: SuperviseOptions, onExit: () => void): Promise<ProcessExit> {
  return new Promise((resolve) => {
    const { signal: stopping, lastOutputMs = LAST_OUTPUT_MS } = options;
    const timers: NodeJS.Timeout[] = [];
    const closePipes = (): void => child.stdio.forEach((stream) => stream?.destroy());
    // The immediate lets a busy event loop read what is waiting first.
    const closeAfter = (waitMs: number): void => void timers.push(setTimeout(() => setImmediate(closePipes), waitMs));
    const closeSoon = (): void => closeAfter(LAST_OUTPUT_MS);
    child.on("error", (error) => {
      if (child.pid === undefined) resolve({ code: null, signal: null, error });
    });
    child.on("exit", () => {
      onExit();
      // A daemon may hold the pipes for ever.
      closeAfter(stopping?.aborted ? LAST_OUTPUT_MS : lastOutputMs);
      stopping?.addEventListener("abort", closeSoon);
    });
    child.on("close", (code, signal) => {
      timers.forEach(clearTimeout);
      stopping?.removeEventListener("abort", closeSoon);
      resolve({ code, signal });
    });
  });
}

/**
 * Starts a process that, with its descendants, does not outlive this one, however this one ends.
 * It is in a session of its own, so a terminal's Ctrl-C does not reach it and it cannot open `/dev/tty`.
 */
export function spawnSupervised(file: string, args: readonly string[], options: SuperviseOptions): SupervisedProcess {
  const child = start(file, args, options);
  const { pid } = child;
  let running = pid !== undefined;
  let stopping = false;
  const killTimers: NodeJS.Timeout[] = [];

  const exited = waitForEnd(child, options, () => {
    running = false;
    killTimers.forEach(clearTimeout);
    if (pid === undefined || IS_WINDOWS) return;
    if (stopping || !options.keepDescendants) signalTree(pid, "SIGKILL");
    release(pid);
  });

  function stop(graceMs = DEFAULT_GRACE_MS): Promise<ProcessExit> {
    if (!running || pid === undefined) return exited;
    stopping = true;
    signalTree(pid, graceMs > 0 ? "SIGTERM" : "SIGKILL");
    if (graceMs > 0) killTimers.push(setTimeout(() => signalTree(pid, "SIGKILL"), graceMs));
    return exited;
  }

  const { signal } = options;
  const onAbort = (): void => void stop();
  signal?.addEventListener("abort", onAbort);
  void exited.then(() => signal?.removeEventListener("abort", onAbort));
  if (signal?.aborted) onAbort();
  return { child, exited, stop };
}

/** Runs a supervised process to its end and collects what it printed. Failure is in the result. */
export async function runSupervised(
  file: string,
  args: readonly string[],
  options: Omit<SuperviseOptions, "stdio">,
): Promise<FinishedProcess> {
  const { child, exited } = spawnSupervised(file, args, options);
  const printed = { stdout: new Excerpt(LONGEST_RESULT), stderr: new Excerpt(LONGEST_RESULT) };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.setEncoding("utf8").on("data", (text: string) => printed[stream].add(text));
  }
  return { ...(await exited), stdout: String(printed.stdout), stderr: String(printed.stderr) };
}

/** Completes a sentence about the process, such as "exited with code 3". */
export function describeExit({ code, signal, error }: ProcessExit): string {
  if (error) return `could not be started (${error.message})`;
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
