// `package ls` and `install --check`.
import { portableRelative } from "@purlin/support";
import { describeSource, entriesOf, folderOf, relativeFolder, type Place } from "./entries.js";
import { freshnessOf, type Freshness } from "./freshness.js";
import { sdkIdentity } from "./identity.js";
import { OwnerManifest, type SavedOptions } from "./owner-manifest.js";
import { findOwner, isNodeOwner, ownersBehind } from "./owners.js";

export type ListedPackage = Freshness & {
  readonly name: string;
  /** What its language installs it by. */
  readonly packageName: string | undefined;
  /** The same, in a Node.js project. */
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
    const identity = sdkIdentity(entry);
    const packageName = identity.packageName ?? new OwnerManifest(entry.owner).namesFor(relativeFolder(entry))[0];
    listed.push({
      name: entry.name,
      packageName,
      npmName: isNodeOwner(entry.owner) ? packageName : undefined,
      version: identity.version,
      source: describeSource(entry.record),
      flags: entry.options,
      folder: portableRelative(dir, folderOf(entry)),
      ...(await freshnessOf(entry, { env, log }, thorough)),
    });
  }
  return listed;
}
