// Finds the folder at which a resource's relative path starts, after the program or the whole project has moved.
import { readdirSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import { portableRelative } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { readRegularFile } from "./file-io.js";
import { identityOf, inspect, sha256 } from "./paths.js";
import type { Origin, SavedPath, Surroundings } from "./surroundings.js";

const ORIGIN_VERSION = 1;
const DEEPEST_PROGRAM_FOLDER = 4;

type Made = Pick<SavedPath, "inputs" | "outputs">;

/** Follows a link to a folder. Empty when no folder is there. */
export function folderIdentity(folder: string): string {
  const stats = inspect(`${folder}${sep}.`);
  return stats ? identityOf(stats) : "";
}

function subfoldersOf(folder: string): string[] {
  try {
    const folders = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return folders
      .filter(({ name }) => name !== "node_modules" && name !== ".git")
      .map(({ name }) => join(folder, name));
  } catch {
    // No program ran in a folder that we may not read.
    return [];
  }
}

function holdsOriginal(folder: string, { inputs, outputs }: Made): boolean {
  try {
    const stats = inspect(resolve(folder, inputs.path));
    return stats !== undefined && identityOf(stats) === outputs.__identity;
  } catch {
    return false;
  }
}

function holdsCopy(folder: string, { inputs, outputs }: Made): boolean {
  const path = resolve(folder, inputs.path);
  if (outputs.sha256 === undefined) return inspect(path)?.isDirectory() ?? false;
  const bytes = readRegularFile(path)?.bytes;
  return bytes !== undefined && sha256(bytes) === outputs.sha256;
}

export class Origins {
  readonly #surroundings: Surroundings;
  #projectFolders: string[] | undefined;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  /** For what is made now. */
  current(): Origin {
    return this.#at(this.#surroundings.cwd);
  }

  /** Where a file or directory is. The thing itself is the best evidence, since folders get renamed too. */
  ofPath(made: Made): Origin {
    const { cwd } = this.#surroundings;
    if (isAbsolute(made.inputs.path)) return this.current();
    const saved = made.outputs.__origin;
    if (!saved) return this.#at(this.#search(made) ?? cwd);
    const here = this.#inThisCheckout(saved);
    const original = [here, cwd].find((folder) => holdsOriginal(folder, made));
    if (original) return this.#at(original);
    // A copy of the project carries on with its own files. A checkout that lacks them has only the originals.
    return holdsOriginal(saved.folder, made) && !holdsCopy(here, made) ? saved : this.#at(here);
  }

  /** Where a command runs again. Never in another checkout, whose code may be older. Nothing if the folder is gone. */
  ofCommand(saved: Origin | undefined): Origin | undefined {
    if (!saved) return this.#at(this.#formerProgramFolder() ?? this.#surroundings.cwd);
    const current = this.current();
    const here = this.#at(this.#inThisCheckout(saved));
    if (current.identity === saved.identity) return current;
    return here.identity === "" ? undefined : here;
  }

  /** Where a command is undone: in the very folder in which it ran, wherever that still stands. */
  ofUndoing(saved: Origin | undefined): Origin | undefined {
    const again = this.ofCommand(saved);
    return saved && folderIdentity(saved.folder) === saved.identity ? saved : again;
  }

  #at(folder: string): Origin {
    const inProject = portableRelative(this.#surroundings.projectDir, folder) || ".";
    return { version: ORIGIN_VERSION, folder, inProject, identity: folderIdentity(folder) };
  }

  #inThisCheckout({ version, inProject }: Origin): string {
    if (version === ORIGIN_VERSION) return resolve(this.#surroundings.projectDir, inProject);
    throw new UserError(`The resource's folder is saved in format ${version}, which is newer than this Purlin.`, {
      code: "system/newer-format",
      fix: "Upgrade Purlin.",
    });
  }

  /** The first release saved no origin, so the file is looked for from each folder that the program may have had. */
  #search(made: Made): string | undefined {
    const { cwd, projectDir } = this.#surroundings;
    if (holdsOriginal(cwd, made)) return cwd;
    if (!this.#projectFolders) {
      const levels = [[projectDir]];
      while (levels.length <= DEEPEST_PROGRAM_FOLDER) levels.push(levels.at(-1)!.flatMap(subfoldersOf));
      this.#projectFolders = levels.flat();
    }
    return this.#projectFolders.find((folder) => holdsOriginal(folder, made));
  }

  /** A command of the first release ran where the files of that time were made. */
  #formerProgramFolder(): string | undefined {
    const { saved = [] } = this.#surroundings;
    for (const made of saved) {
      const isEvidence = !made.outputs.__origin && !isAbsolute(made.inputs.path) && !made.inputs.path.startsWith("..");
      const folder = isEvidence ? this.#search(made) : undefined;
      if (folder) return folder;
    }
    return undefined;
  }
}
