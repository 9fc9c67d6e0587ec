import type { SavedCommand } from "./standing-commands.js";

/** A file or directory of the stack, as it was saved before this run. */
export interface SavedPath {
  readonly isDirectory: boolean;
  readonly inputs: { readonly path: string };
  readonly outputs: {
    readonly __identity?: string;
    readonly __parents?: readonly string[];
    readonly __origin?: Origin;
    readonly sha256?: string;
  };
}

/** The folder at which a resource's relative paths start: the program's, when the resource was made. */
export interface Origin {
  readonly version: number;
  readonly folder: string;
  /** The same folder, from the project's. It holds in any checkout. */
  readonly inProject: string;
  readonly identity: string;
}

/** What the provider is told of its process, so that it can also run inside the engine's. */
export interface Surroundings {
  /** The program's folder. The relative paths of new resources start here. */
  readonly cwd: string;
  readonly projectDir: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Only our own engine tells these. */
  readonly saved?: readonly SavedPath[];
  readonly savedCommands?: readonly SavedCommand[];
}
