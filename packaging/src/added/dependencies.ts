// Records an added package in its owner's package.json.
import { RUNTIMES, type Runtime } from "@purlin/codegen";
import { packageManager } from "@purlin/langhost";
import { findInstalled } from "../packages/link.js";
import { ownSpec } from "../scaffold/runtime-link.js";
import { relativeFolder, type Entry } from "./entries.js";
import { unlinkSdk } from "./node-link.js";
import { OwnerManifest, pointsAt } from "./owner-manifest.js";
import { findOwner, type Owner } from "./owners.js";
import type { WrittenSdk } from "./write-sdk.js";

export interface RuntimeChoice {
  readonly runtime: Runtime;
  /** Of the folder that the command was run in. */
  readonly caller: OwnerManifest;
}

/** With `file:`, these fail on a clone that has no `sdks` yet. npm refuses `link:`. */
const LINKING_MANAGERS = ["pnpm", "yarn"];

/** A workspace's root may list no SDK yet, and then gets that of the project in `dir`, which asks. */
export function runtimeChoice({ owner, options }: Entry, dir: string): RuntimeChoice {
  const [own, caller] = [new OwnerManifest(owner), new OwnerManifest(findOwner(dir))];
  const runtime = options.runtime ?? (RUNTIMES.some((name) => own.ranges.has(name)) ? own : caller).runtime;
  return { runtime, caller };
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
export async function saveDependencies(entry: Entry, sdk: WrittenSdk, choice: RuntimeChoice): Promise<string[]> {
  const { owner } = entry;
  const manifest = new OwnerManifest(owner);
  const folder = relativeFolder(entry);
  for (const former of manifest.namesFor(folder).filter((npmName) => npmName !== sdk.packageName)) {
    manifest.removeDependency(former);
    unlinkSdk(entry, former);
  }
  const isLinked = dependOnFolder(manifest, owner, sdk.packageName, folder);
  const isShared = manifest.file.path === owner.file;
  const needs = isLinked || isShared ? addNeeds(manifest, entry, sdk, choice) : [];
  await manifest.file.save();
  const all = new Set([...needs, ...Object.keys(sdk.dependencies)]);
  return [...all].filter((dependency) => !findInstalled(owner.dir, dependency));
}
