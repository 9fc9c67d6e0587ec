// Generates an entry's SDK into its folder, and links it.
import { existsSync, lstatSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSdk, type BuildRequest } from "../packages/build.js";
import { linkPackage } from "../packages/link.js";
import type { LoadedPackage } from "../packages/load.js";
import { updateFolder } from "../packages/output-folder.js";
import type { Ranges } from "../packages/package-manifest.js";
import { folderOf, languageOf, relativeFolder, type Entry } from "./entries.js";
import { rememberAsCurrent } from "./freshness.js";
import { OwnerManifest, pointsAt } from "./owner-manifest.js";
import { STAMP_FILE, stampText } from "./stamp.js";

export interface WrittenSdk {
  readonly name: string;
  /** What its language installs it by. */
  readonly packageName: string;
  readonly version: string | undefined;
  /** Absolute. */
  readonly folder: string;
  /** On npm packages. */
  readonly dependencies: Ranges;
}

export function usesPlugAndPlay(dir: string): boolean {
  return existsSync(join(dir, ".pnp.cjs")) || (dirname(dir) !== dir && usesPlugAndPlay(dirname(dir)));
}

/** `since` is when its source was read. */
export async function writeSdk(
  entry: Entry,
  loaded: LoadedPackage,
  request: BuildRequest,
  since: number,
): Promise<WrittenSdk> {
  const { model, version } = loaded;
  const { packageName, files, dependencies } = await buildSdk(languageOf(entry), loaded, request, "add");
  const stamp = stampText(entry, loaded.found, { provider: model.name, packageName, version });
  const folder = folderOf(entry);
  // Last, so that a run that is cut short leaves the SDK stale.
  updateFolder(folder, new Map([...files, [STAMP_FILE, { content: stamp }]]));
  rememberAsCurrent(entry, loaded.found, request, since);
  return { name: entry.name, packageName, version, folder, dependencies };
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
