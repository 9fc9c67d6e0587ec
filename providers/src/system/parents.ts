// The folders that are made to hold a file or directory, and removed with it when they are empty.
import { mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Holdings } from "./holdings.js";
import { ancestorsOf, identityOf, inspect } from "./paths.js";
import type { SavedPath } from "./surroundings.js";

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
  /** The identities of those that earlier runs made. */
  readonly #madeEarlier: ReadonlySet<string>;
  readonly #holdings: Holdings;

  constructor(holdings: Holdings, saved: readonly SavedPath[] = []) {
    this.#madeEarlier = new Set(saved.flatMap(({ outputs }) => outputs.__parents ?? []));
    this.#holdings = holdings;
  }

  /** Returns the identities of the folders above `path` that the stack made, innermost first. */
  make(path: string): string[] {
    const outermost = makeFolders(dirname(path));
    const identities: string[] = [];
    for (const folder of ancestorsOf(path)) {
      if (outermost && relative(outermost, folder).split(sep)[0] !== "..") this.#madeInThisRun.add(folder);
      const stats = this.#wasMade(folder) && inspect(folder);
      if (!stats) break;
      identities.push(identityOf(stats));
    }
    return identities;
  }

  /** A `Directory` may take a folder that was made for another resource, unless one has it already. */
  isFreeToTake(folder: string): boolean {
    return this.#wasMade(folder) && !this.#holdings.isHeld(folder);
  }

  /** Whether it was made for resources that are still in it, and holds nothing else. The last of them removes it. */
  goesWithContents(folder: string): boolean {
    const isOurs = (place: string): boolean => this.#holdings.isHeld(place) || this.goesWithContents(place);
    const entries = this.#wasMade(folder) ? readdirSync(folder) : [];
    return entries.length > 0 && entries.every((name) => isOurs(join(folder, name)));
  }

  #wasMade(folder: string): boolean {
    const stats = inspect(folder);
    if (!stats?.isDirectory()) return false;
    return this.#madeInThisRun.has(folder) || this.#madeEarlier.has(identityOf(stats));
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
