// `package ls` and `install --check`.
import { relative, sep } from "node:path";
import { describeSource, entriesOf, folderOf, relativeFolder, sdkManifest, type Place } from "./entries.js";
import { freshnessOf, type Freshness } from "./freshness.js";
import { OwnerManifest, type SavedOptions } from "./owner-manifest.js";
import { findOwner, ownersBehind } from "./owners.js";

export type ListedPackage = Freshness & {
  readonly name: string;
  readonly npmName: string | undefined;
  readonly version: string | undefined;
  readonly source: string;
  readonly flags: SavedOptions;
  /** From the folder that was asked about. */
  readonly folder: string;
};

/** The folder's own packages, then those of its workspace and its components. It writes nothing in any of them. */
export async function listPackages({ dir, env, log }: Place, thorough: boolean): Promise<ListedPackage[]> {
  const listed: ListedPackage[] = [];
  for (const entry of ownersBehind(findOwner(dir)).flatMap(entriesOf)) {
    const manifest = sdkManifest(entry);
    listed.push({
      name: entry.name,
      npmName: manifest?.name ?? new OwnerManifest(entry.owner).namesFor(relativeFolder(entry))[0],
      version: manifest?.version,
      source: describeSource(entry.record),
      flags: entry.options,
      folder: relative(dir, folderOf(entry)).replaceAll(sep, "/"),
      ...(await freshnessOf(entry, { env, log }, thorough)),
    });
  }
  return listed;
}
