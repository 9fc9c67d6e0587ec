import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch, type FSWatcher } from "chokidar";
import { UserError } from "../error-codes.js";

/** An editor's save, or a checkout, is several changes close together. */
const QUIET_MS = 200;
/** Installed packages, hidden files such as .git and .pulumi, and editors' temporary files. */
const IGNORED = /^(\.|#|node_modules$|__pycache__$|venv$)|~$/;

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
    const ignored = (path: string): boolean => !paths.includes(path) && IGNORED.test(basename(path));
    const options = { ignored, ignoreInitial: true, ignorePermissionErrors: true, followSymlinks: false };
    const started = new FileWatcher(watch([...paths], options));
    try {
      await once(started.watcher, "ready");
    } catch (error) {
      await started.close();
      throw error;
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
    if (this.#failure) throw this.#failure;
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
