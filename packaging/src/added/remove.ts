// `package rm`.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { ProviderManifest } from "../inference/folder.js";
import { identityOf } from "../inference/installed-sdks.js";
import { removeGenerated } from "../packages/output-folder.js";
import { isPath, SCHEMA_FILE } from "../plugins/resolvers/packages.js";
import { entriesOf, folderOf, isForeign, relativeFolder, sdkManifest, type Entry } from "./entries.js";
import { OwnerManifest, removeWithEmptyParents } from "./owner-manifest.js";
import { findOwner, sharedOwners } from "./owners.js";
import { unlinkSdk } from "./write-sdk.js";

export interface RemovedPackage {
  readonly name: string;
  /** The path of its provider, which no engine finds any more. */
  readonly localProvider: string | undefined;
  /** Its folder, if that still holds files that Purlin did not write. */
  readonly leftOver: string | undefined;
}

function npmNamesOf(entry: Entry): string[] {
  const listed = new OwnerManifest(entry.owner).namesFor(relativeFolder(entry));
  return [...new Set([...listed, sdkManifest(entry)?.name ?? []].flat())];
}

function findEntry(dir: string, name: string): Entry {
  const owner = findOwner(dir);
  const entries = [owner, ...sharedOwners(owner)].flatMap(entriesOf);
  const entry = entries.find((each) => each.name === name) ?? entries.find((each) => npmNamesOf(each).includes(name));
  if (entry) return entry;
  const names = entries.map((each) => each.name);
  const general = names.length > 0 ? `The added packages are: ${names.join(", ")}.` : "No package has been added here.";
  throw new UserError(`There is no added package "${name}".`, {
    code: "package/not-added",
    at: { file: owner.file },
    fix: didYouMean(name, names) ?? general,
  });
}

/** By its key or its npm name. Only files that Purlin generated are deleted. */
export async function removePackage(dir: string, name: string): Promise<RemovedPackage> {
  const entry = findEntry(dir, name);
  const { owner, record } = entry;
  const folder = folderOf(entry);
  const provider = identityOf((sdkManifest(entry) ?? {}) as ProviderManifest)?.name ?? entry.name;
  const manifest = new OwnerManifest(owner);
  const npmNames = npmNamesOf(entry);
  for (const npmName of manifest.namesFor(relativeFolder(entry))) manifest.removeDependency(npmName);
  manifest.setOptions(entry.name, {});
  const recordFile = manifest.recordFile();
  removeWithEmptyParents(recordFile, [...owner.keys, entry.name]);

  // The record goes last, so that a run that is cut short can be repeated.
  for (const npmName of npmNames) unlinkSdk(entry, npmName);
  if (!isForeign(entry)) removeGenerated(dirname(folder), entry.name);
  if (record.source === "terraform-provider")
    (await import("@purlin/plugins/terraform")).removePin(owner.dir, provider);
  await manifest.file.save();
  await recordFile.save();
  const isLocal = isPath(record.source) && !SCHEMA_FILE.test(record.source);
  return {
    name: entry.name,
    localProvider: isLocal ? record.source : undefined,
    leftOver: existsSync(folder) ? folder : undefined,
  };
}
