// What a passed check rests on, so that it is trusted only while all of that is unchanged.
import { readFileSync, statSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { ancestors, isUserError } from "@purlin/support";
import { allImports } from "../compile/scan.js";
import { digest, entriesOf, isInNodeModules } from "../files.js";
import type { SourceTree } from "../loader/source-tree.js";

const RESOLVABLE = /\.([cm]?[jt]sx?|json)$/;

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function isSource(file: string): boolean {
  return !isInNodeModules(file) && !/\.d\.[cm]?ts$/.test(file);
}

/** A new file or package can take over an import without any file that was read changing. */
function listingsAround(sources: readonly string[]): string[] {
  const namesIn = (folder: string): string[] => entriesOf(folder).map(({ name }) => name);
  const folders = new Set(sources.map((file) => dirname(file)));
  const siblings = [...folders].flatMap((folder) => [folder, dirname(folder)]);
  const stems = new Set(sources.flatMap((file) => [file.replace(RESOLVABLE, ""), dirname(file)]));
  const rivals = [...new Set(siblings)].flatMap((folder) =>
    namesIn(folder)
      .map((name) => join(folder, name))
      .filter((file) => RESOLVABLE.test(file) && stems.has(file.replace(RESOLVABLE, "").replace(/\.d$/, ""))),
  );
  const modules = [...new Set([...folders].flatMap(ancestors))].map((folder) => join(folder, "node_modules"));
  const packages = modules.flatMap((folder) =>
    namesIn(folder)
      .filter((name) => !name.startsWith("."))
      .flatMap((name) => (name.startsWith("@") ? namesIn(join(folder, name)).map((inner) => join(name, inner)) : name))
      // The inode of a link's target changes when the link points at another version.
      .map((name) => `${join(folder, name)} ${statOf(join(folder, name))?.ino}`),
  );
  return [...rivals, ...packages];
}

export interface Fingerprint {
  readonly hash: string;
  /** When the last of the files changed, in milliseconds since 1970. */
  readonly changedAt: number;
}

/** Of the files that a compiler read, the manifests that decide how they resolve, and what could hide them. */
export function fingerprint(files: readonly string[]): Fingerprint {
  const folders = new Set([...new Set(files.map((file) => dirname(file)))].flatMap(ancestors));
  const manifests = [...folders].map((folder) => join(folder, "package.json"));
  let changedAt = 0;
  const stamps = [...files, ...manifests].map((file) => {
    const stats = statOf(file);
    if (!stats?.isFile()) return "";
    changedAt = Math.max(changedAt, stats.ctimeMs);
    // Times are too coarse for files that people and scripts edit, and hashing every declaration is too slow.
    return isSource(file) ? digest(readFileSync(file)) : `${stats.size} ${stats.ino} ${stats.ctimeMs}`;
  });
  return { hash: digest([...stamps, ...listingsAround(files.filter(isSource))].join("\n")), changedAt };
}

/** Under `paths`, `baseUrl` or `rootDirs`, the file that takes over an import can be in any folder. */
function importTargetsOf(file: string, tree: SourceTree): (string | undefined)[] {
  if (!statOf(file)) return [];
  try {
    return allImports(tree.read(file)).map((specifier) => tree.resolve(specifier, file));
  } catch (error) {
    // The loader reports it, if the file runs.
    if (!isUserError(error)) throw error;
    return [];
  }
}

export function sourceHashOf(files: readonly string[], tree: SourceTree): string {
  const sources = files.filter(isSource);
  const { paths, baseUrl, rootDirs } = tree.projectTsconfig()?.config.compilerOptions ?? {};
  const targets = (paths ?? baseUrl ?? rootDirs) ? sources.map((file) => importTargetsOf(file, tree)) : [];
  return digest(JSON.stringify([fingerprint(sources).hash, targets]));
}
