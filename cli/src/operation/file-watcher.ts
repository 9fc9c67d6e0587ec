import { type FSWatcher, readdirSync, statSync, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../error-codes.js";

/** An editor's save, or a checkout, is several changes close together. */
const QUIET_MS = 200;
/** Installed packages, hidden files such as .git and .pulumi, and editors' temporary files. */
const IGNORED = /^(\.|#|node_modules$|__pycache__$|venv$)|~$/;

/** Watches each folder by itself. Node's recursive watch would walk all of node_modules on Linux. */
export class FileWatcher {
  #watchers: FSWatcher[] = [];
  #changes = 0;
  #lastChanged = "";
  #wake: (() => void) | undefined;

  /** `paths` are absolute files or folders. */
  constructor(private readonly paths: readonly string[]) {
    const missing = paths.find((path) => !statSync(path, { throwIfNoEntry: false }));
    if (missing)
      throw new UserError(`There is no ${missing} to watch.`, { code: "watch/no-path", fix: "Check --path." });
    this.#rewatch();
  }

  /** The path of a change since the last call, once changes have paused. Undefined when `signal` aborts. */
  async nextChange(signal: AbortSignal): Promise<string | undefined> {
    if (this.#changes === 0 && !signal.aborted) {
      const waking = new Promise<void>((resolve) => (this.#wake = resolve));
      signal.addEventListener("abort", this.#wake!);
      await waking;
      signal.removeEventListener("abort", this.#wake!);
    }
    while (this.#changes > 0 && !signal.aborted) {
      this.#changes = 0;
      await sleep(QUIET_MS);
    }
    if (signal.aborted) return undefined;
    this.#rewatch();
    return this.#lastChanged;
  }

  close(): void {
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }

  /** Picks up the folders that have been added. */
  #rewatch(): void {
    this.close();
    const folders: string[] = [];
    for (const path of this.paths) {
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) folders.push(path);
      // Editors save by replacing a file, which ends a watch on the file itself.
      else this.#watch(dirname(path), (name) => name === basename(path));
    }
    for (const folder of folders) {
      const subfolders = this.#watch(folder, (name) => !IGNORED.test(name));
      for (const subfolder of subfolders) folders.push(subfolder);
    }
  }

  /** Gives the subfolders that matter. */
  #watch(folder: string, matters: (name: string) => boolean): string[] {
    const onChange = (_event: string, name: string | null): void => {
      if (name !== null && !matters(name)) return;
      this.#changes++;
      this.#lastChanged = join(folder, name ?? "");
      this.#wake?.();
    };
    try {
      this.#watchers.push(watch(folder, onChange).on("error", () => {}));
      const entries = readdirSync(folder, { withFileTypes: true });
      return entries
        .filter((entry) => entry.isDirectory() && matters(entry.name))
        .map(({ name }) => join(folder, name));
    } catch (error) {
      const isGoneOrClosed = ["ENOENT", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "");
      if (isGoneOrClosed) return [];
      throw error;
    }
  }
}
