// One added package, as its owner's files record it.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "@purlin/codegen";
import type { ProjectPackage } from "@purlin/project";
import { readJsonObject } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import type { BuildRequest } from "../packages/build.js";
import { FILE_LIST } from "../packages/file-list.js";
import type { PackageManifest } from "../packages/package-manifest.js";
import { looksLikePath } from "../packages/paths.js";
import type { SchemaRequest } from "../packages/source.js";
import { OwnerManifest, type SavedOptions } from "./owner-manifest.js";
import { isNodeOwner, sdkLanguageOf, type Owner } from "./owners.js";

export type Surroundings = Pick<SchemaRequest, "env" | "log">;

export type Place = Surroundings & Pick<SchemaRequest, "dir">;

export interface Source extends Pick<ProjectPackage, "source" | "version" | "parameters" | "pluginDownloadURL"> {
  /** Its parameters are recorded as `extensions`, as Pulumi does for a package that extends another. */
  readonly isExtension?: boolean;
}

export interface Entry {
  readonly owner: Owner;
  /** Its key in the owner's record, and the name of its folder under `sdks`. */
  readonly name: string;
  readonly record: Source;
  readonly options: SavedOptions;
}

export function relativeFolder({ name }: Pick<Entry, "name">): string {
  return `sdks/${name}`;
}

/** Only an owner whose language has SDKs has entries. */
export function languageOf({ owner }: Pick<Entry, "owner">): Language {
  return sdkLanguageOf(owner)!;
}

export function folderOf(entry: Entry): string {
  return join(entry.owner.dir, relativeFolder(entry));
}

/** Nothing before the SDK is generated. */
export function sdkManifest(entry: Entry): PackageManifest | undefined {
  const file = join(folderOf(entry), "package.json");
  return existsSync(file) ? (readJsonObject(file, "package/invalid-setting") as PackageManifest) : undefined;
}

export function isGenerated(entry: Entry): boolean {
  const folder = folderOf(entry);
  if (isNodeOwner(entry.owner)) return existsSync(join(folder, "package.json"));
  return existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith("."));
}

/** Pulumi generated it, and the package manager builds it. */
export function isForeign(entry: Entry): boolean {
  return isGenerated(entry) && !existsSync(join(folderOf(entry), FILE_LIST));
}

export function entriesOf(owner: Owner): Entry[] {
  if (owner.packages.size === 0 || !sdkLanguageOf(owner)) return [];
  const manifest = new OwnerManifest(owner);
  return Array.from(owner.packages, ([name, record]) => {
    if (/^[a-zA-Z][\w-]*$/.test(name)) return { owner, name, record, options: manifest.optionsOf(name) };
    const fix = 'Use letters, digits, "-" and "_".';
    throw new UserError(`"${name}" is not a valid package name.`, { code: "package/invalid-name", at: record.at, fix });
  });
}

function versionedSource({ source, version }: Source): string {
  return version && !looksLikePath(source) ? `${source}@${version}` : source;
}

/** As it would be typed after `package add`. */
export function describeSource(record: Source): string {
  const source = record.source === "terraform-provider" ? record.source : versionedSource(record);
  return [source, ...record.parameters].join(" ");
}

/** What makes the entry's SDK again. */
export function requestFor({ owner, record, options }: Entry, place: Surroundings): BuildRequest {
  return {
    ...place,
    dir: owner.dir,
    source: versionedSource(record),
    args: record.parameters,
    downloadUrl: record.pluginDownloadURL,
    restoring: true,
    runtime: isNodeOwner(owner) ? new OwnerManifest(owner).runtime : undefined,
    ...options,
  };
}
