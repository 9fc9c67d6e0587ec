import { once } from "node:events";
import { existsSync, realpathSync, type Stats } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ancestors, errorCode, messageOf } from "@purlin/support";
import { watch, type FSWatcher } from "chokidar";
import { UserError } from "../error-codes.js";

/** An editor's save, or a checkout, is several changes close together. */
const QUIET_MS = 200;
const POLL_MS = 500;
/** The library never finishes its first scan at a link that leads through a file. */
const LONGEST_SCAN_MS = 30_000;
/** Installed packages, hidden files such as .git and .pulumi, and editors' temporary files. */
const IGNORED = /^(\.|#|node_modules$|__pycache__$|venv$)|~$/;

function cannotWatch(cause: unknown): UserError {
  const reason = errorCode(cause) === "ABORT_ERR" ? "their scan did not finish" : messageOf(cause);
  return new UserError(`The files cannot be watched: ${reason}.`, {
    code: "watch/failed",
    fix: "Look for a broken link, or name fewer files with --path.",
    cause,
  });
}

async function open(roots: readonly string[]): Promise<FSWatcher> {
  const isRoot = new Set(roots);
  const ignored = (path: string, stats?: Stats): boolean => {
    return !isRoot.has(path) && (IGNORED.test(basename(path)) || stats?.isSymbolicLink() === true);
  };
  const options = { ignored, ignoreInitial: true, ignorePermissionErrors: true, followSymlinks: false };
  const watcher = watch([...roots], options);
  try {
    await once(watcher, "ready", { signal: AbortSignal.timeout(LONGEST_SCAN_MS) });
  } catch (cause) {
    await watcher.close();
    throw cannotWatch(cause);
  }
  return watcher;
}

/** Calls back once, with the first of the paths that exists. */
function pollFor(paths: readonly string[], onFound: (path: string) => void): NodeJS.Timeout {
  const poll = setInterval(() => {
    const found = paths.find((path) => existsSync(path));
    if (found === undefined) return;
    clearInterval(poll);
    onFound(found);
  }, POLL_MS);
  return poll;
}

export class FileWatcher {
  readonly #watchers: FSWatcher[] = [];
  readonly #roots = new Set<string>();
  readonly #changed = new Set<string>();
  /** Polls for the roots that have been removed. */
  readonly #returns = new Map<string, NodeJS.Timeout>();
  #isQuiet = true;
  #failure: unknown;
  #poll: NodeJS.Timeout | undefined;
  #wake: (() => void) | undefined;

  /** `paths` are absolute files or folders. No change after this has resolved is missed. */
  static async start(paths: readonly string[]): Promise<FileWatcher> {
    const missing = paths.find((path) => !existsSync(path));
    if (missing) {
      throw new UserError(`There is no ${missing} to watch.`, { code: "watch/no-path", fix: "Check --path." });
    }
    const started = new FileWatcher();
    await started.follow(paths);
    return started;
  }

  /** Watches these too. Resolves with those that were not watched before. */
  async follow(paths: readonly string[]): Promise<string[]> {
    const added = paths.map((path) => realpathSync(path)).filter((path) => !this.#covers(path));
    if (added.length === 0) return [];
    for (const path of added) this.#roots.add(path);
    const watcher = await open(added);
    this.#watchers.push(watcher);
    watcher.on("all", (event, path) => {
      if (event.startsWith("unlink") && this.#roots.has(path)) this.#awaitReturn(path);
      this.noteChange(path);
    });
    watcher.on("error", (error) => this.#fail(error));
    return added;
  }

  /** Counts it as a change when one of these missing files appears, until the next call. Their folders may be missing too. */
  awaitFiles(paths: readonly string[]): void {
    clearInterval(this.#poll);
    const unwatched = paths.filter((path) => !this.#covers(path));
    if (unwatched.length === 0) return;
    this.#poll = pollFor(unwatched, (path) => this.noteChange(path));
  }

  noteChange(path: string): void {
    this.#changed.add(path);
    this.#isQuiet = false;
    this.#wake?.();
  }

  /** What has changed since the last call, once changes have paused or `signal` aborts. */
  async nextChanges(signal: AbortSignal): Promise<string[]> {
    if (this.#isQuiet && !this.#failure && !signal.aborted) {
      const waking = new Promise<void>((resolve) => (this.#wake = resolve));
      signal.addEventListener("abort", this.#wake!);
      await waking;
      signal.removeEventListener("abort", this.#wake!);
    }
    if (this.#failure) throw cannotWatch(this.#failure);
    while (!this.#isQuiet && !signal.aborted) {
      this.#isQuiet = true;
      await sleep(QUIET_MS);
    }
    const changed = [...this.#changed];
    this.#changed.clear();
    return changed;
  }

  async close(): Promise<void> {
    clearInterval(this.#poll);
    for (const poll of this.#returns.values()) clearInterval(poll);
    await Promise.all(this.#watchers.map((watcher) => watcher.close()));
  }

  #fail(error: unknown): void {
    this.#failure = error;
    this.#wake?.();
  }

  /** The library loses a path when the folder above it goes too, as in a `git stash`. */
  #awaitReturn(root: string): void {
    this.#roots.delete(root);
    const followAgain = (): void => {
      this.#returns.delete(root);
      this.follow([root]).then(
        (added) => added.forEach((path) => this.noteChange(path)),
        (error: unknown) => this.#fail(error),
      );
    };
    clearInterval(this.#returns.get(root));
    this.#returns.set(root, pollFor([root], followAgain));
  }

  #covers(path: string): boolean {
    const last = ancestors(path).find((each) => this.#roots.has(each) || IGNORED.test(basename(each)));
    return last !== undefined && this.#roots.has(last);
  }
}
