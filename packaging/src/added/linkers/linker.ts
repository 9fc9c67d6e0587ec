import type { PackageModel } from "@purlin/schema";
import type { Entry, Place } from "../entries.js";
import type { Newcomer } from "../placement.js";
import type { WrittenSdk } from "../write-sdk.js";

/** How projects of one language take in a generated package. Its record and its folder are not a linker's concern. */
export interface Linker {
  /** The model under `--name`. Throws a `UserError` if the language has no such names. */
  renamed(model: PackageModel, name: string): PackageModel;
  /** The model as it is generated into a project, if that differs from how it is published. */
  readonly adapted?: (model: PackageModel) => PackageModel;
  /** Throws a `UserError` if the project cannot take the package. Nothing is written yet. */
  check(entry: Entry, others: readonly Entry[], newcomer: Newcomer, place: Place): void | Promise<void>;
  /** For `package add`. `former` is its package name until now. Gives what is left for `purlin install` to fetch. */
  add(entry: Entry, sdk: WrittenSdk, place: Place, former: string | undefined): Promise<string[]>;
  /** For `purlin install`, which runs the language's own installer afterwards. */
  restore(entry: Entry, sdk: WrittenSdk, place: Place): Promise<void>;
  /** For `package rm`. The SDK's folder is deleted afterwards, if it is there at all. */
  remove(entry: Entry, place: Place): Promise<void>;
  /** The line by which a program imports the package. */
  importLine(model: PackageModel): Promise<string>;
}
