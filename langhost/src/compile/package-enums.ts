// A package's `const enum` has no value at run time, so a file that uses one must be compiled with the package's types.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cacheKeyOf, fileStamp, readJsonCache, writeJsonCache } from "@purlin/support/files";
import { digest, entriesOf, isInNodeModules } from "../files.js";
import { isDeclaration } from "../loader/source-tree.js";
import { installedPackage, packageNameOf, SDK_NAMES, type Package } from "../manifest.js";
import { constEnumMembers, passedOnImports, starExports } from "./scan.js";

interface Scanned {
  /** Changes with the package's declarations. */
  readonly stamp: string;
  readonly enumMembers: readonly string[];
  /** Its declarations. A patch edits them and leaves the manifest alone. */
  readonly files?: readonly string[];
  /** Other packages whose names it exports again. */
  readonly passesOn: readonly string[];
}

function declarationsIn(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return isDeclaration(path) ? [path] : [];
    return entry.name === "node_modules" || entry.name.startsWith(".") ? [] : declarationsIn(path);
  });
}

function scanPackage({ folder, manifest }: Package, cacheFolder: string | undefined): Scanned {
  // No generator of SDKs writes a const enum, and those packages are the largest.
  const isSdk = Boolean(manifest.pulumi?.resource) || SDK_NAMES.includes(manifest.name ?? "");
  const stampOf = (files: readonly string[]): string =>
    cacheKeyOf([join(folder, "package.json"), ...files].map(fileStamp));
  if (isSdk) return { stamp: stampOf([]), enumMembers: [], passesOn: [] };

  const cacheFile = cacheFolder && join(cacheFolder, "packages", digest(folder));
  const cached = cacheFile ? readJsonCache<Scanned>(cacheFile) : undefined;
  // A package of the workspace gains files with no change to its manifest.
  const known = isInNodeModules(folder) ? cached?.files : undefined;
  if (cached && cached.stamp === stampOf(known ?? declarationsIn(folder))) return cached;
  const [enumMembers, passesOn] = [new Set<string>(), new Set<string>()];
  const files = declarationsIn(folder);
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    for (const member of constEnumMembers(text)) enumMembers.add(member);
    for (const specifier of [...starExports(text), ...passedOnImports(text)]) {
      if (!specifier.startsWith(".")) passesOn.add(packageNameOf(specifier));
    }
  }
  const scanned = { stamp: stampOf(files), enumMembers: [...enumMembers], files, passesOn: [...passesOn] };
  if (cacheFile) writeJsonCache(cacheFile, scanned);
  return scanned;
}

/** The packages that a program's files import. */
export class PackageEnums {
  readonly members: Set<string> = new Set();
  private readonly stamps = new Map<string, string>();
  private readonly asked = new Set<string>();

  constructor(private readonly cacheFolder: string | undefined) {}

  get stamp(): string {
    return [...this.stamps.values()].sort().join();
  }

  add(name: string, importerFolder: string): void {
    const question = `${name} ${importerFolder}`;
    if (this.asked.has(question)) return;
    this.asked.add(question);
    for (const candidate of [name, `@types/${name.replace(/^@(.*)\//, "$1__")}`]) {
      const found = installedPackage(candidate, importerFolder);
      if (!found || this.stamps.has(found.folder)) continue;
      const { stamp, enumMembers, passesOn } = scanPackage(found, this.cacheFolder);
      this.stamps.set(found.folder, stamp);
      for (const member of enumMembers) this.members.add(member);
      for (const other of passesOn) this.add(other, found.folder);
    }
  }
}
