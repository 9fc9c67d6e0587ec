// The folders that are made to hold a file or directory, and removed with it when they are empty.
import { mkdirSync, rmdirSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Holdings } from "./holdings.js";
import { ancestorsOf, identityOf, inspect } from "./paths.js";

function makeFolders(folder: string): string | undefined {
  try {
    return mkdirSync(folder, { recursive: true });
  } catch (error) {
    if (errorCode(error) !== "EEXIST" && errorCode(error) !== "ENOTDIR") throw error;
    throw new UserError(`${folder} cannot be a folder, because a file is in the way.`, { code: "system/not-a-folder" });
  }
}

/** The calls are synchronous, so that no other resource gets between making a folder and using it. */
export class Parents {
  /** Resources that share such a folder each note it, so that the last one to go removes it. */
  readonly #madeInThisRun = new Set<string>();
  readonly #holdings: Holdings;

  constructor(holdings: Holdings) {
    this.#holdings = holdings;
  }

  /** Returns the identities of the folders above `path` that this run made, innermost first. */
  make(path: string): string[] {
    const outermost = makeFolders(dirname(path));
    const identities: string[] = [];
    for (const folder of ancestorsOf(path)) {
      if (outermost && relative(outermost, folder).split(sep)[0] !== "..") this.#madeInThisRun.add(folder);
      const stats = this.#madeInThisRun.has(folder) && inspect(folder);
      if (!stats) break;
      identities.push(identityOf(stats));
    }
    return identities;
  }

  /** Hands a folder that this run made for another resource to a `Directory`. */
  claim(folder: string): boolean {
    return this.#madeInThisRun.delete(folder);
  }

  remove(path: string, identities: readonly string[] = []): void {
    const ancestors = ancestorsOf(path);
    for (const [index, identity] of identities.entries()) {
      const folder = ancestors[index];
      const stats = folder === undefined ? undefined : inspect(folder);
      if (!folder || !stats || identityOf(stats) !== identity || this.#holdings.isHeld(folder)) return;
      try {
        rmdirSync(folder);
      } catch {
        // Something else is in it.
        return;
      }
    }
  }
}
