// `package rm`.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { removeGenerated } from "../packages/output-folder.js";
import { isPath, SCHEMA_FILE } from "../plugins/resolvers/packages.js";
import { entriesOf, folderOf, isForeign, relativeFolder, type Entry, type Place } from "./entries.js";
import { sdkIdentity } from "./identity.js";
import { linkerOf } from "./linkers/index.js";
import { OwnerManifest } from "./owner-manifest.js";
import { findOwner, sharedOwners } from "./owners.js";
import { removeRecord } from "./record.js";

export interface RemovedPackage {
  readonly name: string;
  /** The path of its provider, which no engine finds any more. */
  readonly localProvider: string | undefined;
  /** Its folder, if that still holds files that Purlin did not write. */
  readonly leftOver: string | undefined;
}

function packageNamesOf(entry: Entry): string[] {
  const listed = new OwnerManifest(entry.owner).namesFor(relativeFolder(entry));
  return [listed, sdkIdentity(entry).packageName ?? []].flat();
}

function findEntry(dir: string, name: string): Entry {
  const owner = findOwner(dir);
  const entries = [owner, ...sharedOwners(owner)].flatMap(entriesOf);
  const entry =
    entries.find((each) => each.name === name) ?? entries.find((each) => packageNamesOf(each).includes(name));
  if (entry) return entry;
  const names = entries.map((each) => each.name);
  const general = names.length > 0 ? `The added packages are: ${names.join(", ")}.` : "No package has been added here.";
  throw new UserError(`There is no added package "${name}".`, {
    code: "package/not-added",
    at: { file: owner.file },
    fix: didYouMean(name, names) ?? general,
  });
}

/** By its key or its package name. Only files that Purlin generated are deleted. */
export async function removePackage(place: Place, name: string): Promise<RemovedPackage> {
  const entry = findEntry(place.dir, name);
  const { owner, record } = entry;
  const folder = folderOf(entry);
  const provider = sdkIdentity(entry).provider ?? entry.name;

  // The record goes last, so that a run that is cut short can be repeated.
  await (await linkerOf(owner)).remove(entry, place);
  if (!isForeign(entry)) removeGenerated(dirname(folder), entry.name);
  if (record.source === "terraform-provider")
    (await import("@purlin/plugins/terraform")).removePin(owner.dir, provider);
  await removeRecord(entry);
  const isLocal = isPath(record.source) && !SCHEMA_FILE.test(record.source);
  return {
    name: entry.name,
    localProvider: isLocal ? record.source : undefined,
    leftOver: existsSync(folder) ? folder : undefined,
  };
}
