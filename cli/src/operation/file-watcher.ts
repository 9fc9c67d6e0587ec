import { once } from "node:events";
import { existsSync, realpathSync, type Stats } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, messageOf } from "@purlin/support";
import { watch, type FSWatcher } from "chokidar";
import { UserError } from "../error-codes.js";

/** An editor's save, or a checkout, is several changes close together. */
const QUIET_MS = 200;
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

export class FileWatcher {
  #changes = 0;
  #lastChanged = "";
  #failure: unknown;
  #wake: (() => void) | undefined;

  private constructor(private readonly watcher: FSWatcher) {
    watcher.on("all", (_event, path) => {
      this.#changes++;
      this.#lastChanged = path;
      this.#wake?.();
    });
    watcher.on("error", (error) => {
      this.#failure = error;
      this.#wake?.();
    });
  }

  /** `paths` are absolute files or folders. No change after this has resolved is missed. */
  static async start(paths: readonly string[]): Promise<FileWatcher> {
    const missing = paths.find((path) => !existsSync(path));
    if (missing) {
      throw new UserError(`There is no ${missing} to watch.`, { code: "watch/no-path", fix: "Check --path." });
    }
    const roots = paths.map((path) => realpathSync(path));
    const ignored = (path: string, stats?: Stats): boolean => {
      return !roots.includes(path) && (IGNORED.test(basename(path)) || stats?.isSymbolicLink() === true);
    };
    const options = { ignored, ignoreInitial: true, ignorePermissionErrors: true, followSymlinks: false };
    const started = new FileWatcher(watch(roots, options));
    try {
      await once(started.watcher, "ready", { signal: AbortSignal.timeout(LONGEST_SCAN_MS) });
    } catch (cause) {
      await started.close();
      throw cannotWatch(cause);
    }
    return started;
  }

  /** The path of a change since the last call, once changes have paused. Undefined when `signal` aborts. */
  async nextChange(signal: AbortSignal): Promise<string | undefined> {
    if (this.#changes === 0 && !this.#failure && !signal.aborted) {
      const waking = new Promise<void>((resolve) => (this.#wake = resolve));
      signal.addEventListener("abort", this.#wake!);
      await waking;
      signal.removeEventListener("abort", this.#wake!);
    }
    if (this.#failure) throw cannotWatch(this.#failure);
    while (this.#changes > 0 && !signal.aborted) {
      this.#changes = 0;
      await sleep(QUIET_MS);
    }
    return signal.aborted ? undefined : this.#lastChanged;
  }

  close(): Promise<void> {
    return this.watcher.close();
  }
}
