// An added SDK's link in node_modules.
import { existsSync, lstatSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { linkPackage } from "../packages/link.js";
import { folderOf, relativeFolder, type Entry } from "./entries.js";
import { OwnerManifest, pointsAt } from "./owner-manifest.js";

export function usesPlugAndPlay(dir: string): boolean {
  return existsSync(join(dir, ".pnp.cjs")) || (dirname(dir) !== dir && usesPlugAndPlay(dirname(dir)));
}

/** A name that package.json gives to another package is left to the package manager. */
export function linkSdk(entry: Entry, npmName: string): void {
  const range = new OwnerManifest(entry.owner).ranges.get(npmName);
  const isOurs = range === undefined || pointsAt(range, relativeFolder(entry));
  if (isOurs && !usesPlugAndPlay(entry.owner.dir)) linkPackage(entry.owner.dir, npmName, folderOf(entry));
}

/** Whatever else is installed under the name stays. */
export function unlinkSdk(entry: Entry, npmName: string): void {
  const link = join(entry.owner.dir, "node_modules", npmName);
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const [target, folder] = [link, folderOf(entry)].map((path) => existsSync(path) && realpathSync(path));
  if (!target || target === folder) rmSync(link);
}
