// The modules that have begun to run and not ended, and those that have failed for good.
import { Module, type NodeModule } from "./node-internals.js";

interface Ending {
  readonly finish: () => void;
  readonly fail: (error: unknown) => void;
}

export class Unfinished {
  private readonly ends = new Map<string, Promise<void>>();
  private readonly failures = new Map<string, unknown>();

  /** Puts the module in `require.cache`, where a cycle finds it. */
  begin(module: NodeModule, mayRunAgain: () => boolean): Ending {
    const file = module.filename;
    Module._cache[file] = module;
    let ending!: Ending;
    const end = new Promise<void>((resolve, reject) => {
      ending = {
        finish: (): void => {
          module.loaded = true;
          this.ends.delete(file);
          resolve();
        },
        fail: (error): void => {
          delete Module._cache[file];
          this.ends.delete(file);
          if (!mayRunAgain()) this.failures.set(file, error);
          reject(error as Error);
        },
      };
    });
    // The walk that began the module gets the error by itself.
    end.catch(() => {});
    this.ends.set(file, end);
    return ending;
  }

  endOf(file: string): Promise<void> | undefined {
    return this.ends.get(file);
  }

  areAllAmong(files: readonly string[]): boolean {
    return this.ends.size <= files.length && files.filter((file) => this.ends.has(file)).length === this.ends.size;
  }

  throwIfFailed(file: string): void {
    if (this.failures.has(file)) throw this.failures.get(file);
  }
}
