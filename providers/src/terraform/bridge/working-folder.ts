// A provider runs in the program's folder, so a relative path names another file once the program has moved.
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { portableRelative } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import type { TfObject } from "../values/types.js";

/** As it is saved: relative to the project, and undefined for the project's own folder. */
export type SavedFolder = string | undefined;

export class WorkingFolder {
  readonly saved: SavedFolder;

  constructor(
    private readonly projectDir: string,
    readonly cwd: string,
  ) {
    this.saved = portableRelative(projectDir, cwd) || undefined;
  }

  /** For an object that the provider no longer finds. Were it taken for gone, its file would be left and forgotten. */
  refuseLeftBehind(state: TfObject, madeIn: SavedFolder, mask: (text: string) => string): void {
    if (madeIn === this.saved) return;
    const [before, now] = [madeIn ?? ".", this.saved ?? "."];
    const isLeftBehind = (path: string): boolean => {
      const place = resolve(this.projectDir, before, path);
      return !/^\.{0,2}$/.test(basename(path)) && place !== resolve(this.cwd, path) && existsSync(place);
    };
    const path = Object.values(state)
      .filter((value) => typeof value === "string")
      .find(isLeftBehind);
    if (path === undefined) return;
    const [from, to] = [before, now].map((folder) => join(folder, mask(path)));
    throw new UserError(`The program's folder has changed, and this resource's ${from} has stayed behind.`, {
      code: "terraform/left-behind",
      fix: `Move it to ${to}, or remove it to have it made again there.`,
    });
  }
}
