// Records an added package in its owner's files.
import type { Runtime } from "@purlin/codegen";
import { packageManager } from "@purlin/langhost";
import { findInstalled } from "../packages/link.js";
import { ownSpec } from "../scaffold/runtime-link.js";
import { relativeFolder, type Entry, type Source } from "./entries.js";
import { OwnerManifest, pointsAt } from "./owner-manifest.js";
import type { Owner } from "./owners.js";
import { unlinkSdk, type WrittenSdk } from "./write-sdk.js";

export interface RuntimeChoice {
  readonly runtime: Runtime;
  /** Of the folder that the command was run in. */
  readonly caller: OwnerManifest;
}

/** With `file:`, these fail on a clone that has no `sdks` yet. npm refuses `link:`. */
const LINKING_MANAGERS = ["pnpm", "yarn"];

/** Pulumi's short form where it is enough. What else the user wrote in the entry stays while its source does. */
function recordValue({ source, version, parameters, pluginDownloadURL, isExtension }: Source, extra: object): unknown {
  const isShort = parameters.length === 0 && !pluginDownloadURL && Object.keys(extra).length === 0;
  if (isShort) return version ? `${source}@${version}` : source;
  const members = {
    source,
    version,
    [isExtension ? "extensions" : "parameters"]: parameters.length > 0 ? [...parameters] : undefined,
    pluginDownloadURL,
  };
  return { ...Object.fromEntries(Object.entries(members).filter(([, value]) => value)), ...extra };
}

/** What the SDK imports must be found from its owner's folder, which a link alone does not see to. */
function addNeeds(
  manifest: OwnerManifest,
  entry: Entry,
  sdk: WrittenSdk,
  { runtime, caller }: RuntimeChoice,
): string[] {
  const needs = { ...sdk.dependencies };
  const isWorkspaceRoot = manifest.file.path === entry.owner.file;
  if (isWorkspaceRoot) needs[runtime] = caller.ranges.get(runtime) ?? needs[runtime] ?? ownSpec();
  else delete needs[runtime];
  // A relative path in a project's package.json means something else in the root's.
  if (/^(file|link):\.\.?\//.test(needs[runtime] ?? "")) needs[runtime] = ownSpec();
  const unlisted = Object.entries(needs).filter(([name]) => !manifest.ranges.has(name));
  for (const [name, range] of unlisted) manifest.setDependency(name, range);
  return Object.keys(needs);
}

/** Tells whether the dependency is a bare link, for which the package manager installs nothing. */
export function dependOnFolder(
  manifest: OwnerManifest,
  owner: Pick<Owner, "dir" | "runtime">,
  npmName: string,
  folder: string,
): boolean {
  const usesLinks = LINKING_MANAGERS.includes(packageManager(owner.dir, owner.runtime?.options ?? {}));
  // A range that is there stays, so that a frozen lock file still fits.
  if (!pointsAt(manifest.ranges.get(npmName), folder)) {
    manifest.setDependency(npmName, `${usesLinks ? "link" : "file"}:${folder}`);
  }
  return manifest.ranges.get(npmName)!.startsWith("link:");
}

/** Gives the packages that the SDK needs and that are not installed. */
export async function saveEntry(entry: Entry, sdk: WrittenSdk, choice: RuntimeChoice): Promise<string[]> {
  const { owner, name, record, options } = entry;
  const manifest = new OwnerManifest(owner);
  const folder = relativeFolder(entry);
  for (const former of manifest.namesFor(folder).filter((npmName) => npmName !== sdk.npmName)) {
    manifest.removeDependency(former);
    unlinkSdk(entry, former);
  }
  const isLinked = dependOnFolder(manifest, owner, sdk.npmName, folder);
  const isShared = manifest.file.path === owner.file;
  const needs = isLinked || isShared ? addNeeds(manifest, entry, sdk, choice) : [];
  manifest.setOptions(name, options);

  const recordFile = manifest.recordFile();
  const earlier = owner.packages.get(name);
  const isSameRelease = earlier?.source === record.source && earlier.version === record.version;
  recordFile.set([...owner.keys, name], recordValue(record, isSameRelease ? earlier.extra : {}));
  await manifest.file.save();
  await recordFile.save();
  const all = new Set([...needs, ...Object.keys(sdk.dependencies)]);
  return [...all].filter((dependency) => !findInstalled(owner.dir, dependency));
}
