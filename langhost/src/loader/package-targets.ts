// Where a package's `exports`, `imports` and `main` send a specifier. Node's own answer would not do:
// it refuses a file that only its TypeScript source stands for, and knows no `customConditions`.
import { join, resolve } from "node:path";
import type * as PackageMaps from "resolve-pkg-maps";
import { installedPackage, nearestPackage, packageNameOf, type Package } from "../manifest.js";

function packageOf(specifier: string, importerFolder: string): Package | undefined {
  const owner = nearestPackage(importerFolder);
  const name = packageNameOf(specifier);
  const isSelf = specifier.startsWith("#") || (owner?.manifest.name === name && owner.manifest.exports !== undefined);
  return isSelf ? owner : installedPackage(name, importerFolder);
}

function targetsIn({ folder, manifest }: Package, specifier: string, conditions: readonly string[]): string[] {
  const subpath = specifier.slice(packageNameOf(specifier).length + 1);
  const isPrivate = specifier.startsWith("#");
  if (!isPrivate && !manifest.exports) {
    const main = !subpath && typeof manifest.main === "string" ? [resolve(folder, manifest.main)] : [];
    return [...main, join(folder, subpath || "index")];
  }
  const { resolveExports, resolveImports } = require("resolve-pkg-maps") as typeof PackageMaps;
  const targets = isPrivate
    ? resolveImports(manifest.imports as PackageMaps.PathConditionsMap, specifier, conditions)
    : resolveExports(manifest.exports as PackageMaps.PathConditions, subpath, conditions);
  return targets.filter((target) => target.startsWith(".")).map((target) => resolve(folder, target));
}

/** The paths to try. None where the manifest is broken or does not offer the specifier, which Node then reports. */
export function packageTargets(specifier: string, importerFolder: string, conditions: readonly string[]): string[] {
  try {
    const found = packageOf(specifier, importerFolder);
    return found ? targetsIn(found, specifier, ["node", ...conditions]) : [];
  } catch {
    return [];
  }
}
