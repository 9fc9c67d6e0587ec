import { isInNodeModules } from "../files.js";
import { declaredDependencies, installedPackage, nearestPackage, SDK_NAMES, type Package } from "../manifest.js";
import type { RequiredPlugin } from "../types.js";

function dependenciesOf({ folder }: Package, names: readonly string[]): Package[] {
  return names.flatMap((name) => installedPackage(name, folder) ?? []);
}

export function directDependencies(programDir: string): Package[] {
  const owner = nearestPackage(programDir);
  return owner ? dependenciesOf(owner, declaredDependencies(owner.manifest)) : [];
}

/** The installed packages that the program depends on, through those that `follow` accepts. */
export function allDependencies(programDir: string, follow: (found: Package) => boolean = () => true): Package[] {
  const found = new Map(directDependencies(programDir).map((dependency) => [dependency.folder, dependency]));
  for (const current of found.values()) {
    if (!follow(current)) continue;
    const { dependencies, peerDependencies } = current.manifest;
    for (const next of dependenciesOf(current, Object.keys({ ...dependencies, ...peerDependencies }))) {
      if (!found.has(next.folder)) found.set(next.folder, next);
    }
  }
  return [...found.values()];
}

/** Skipping the libraries that have nothing to do with infrastructure saves reading hundreds of manifests a run. */
function mayLeadToPlugin({ folder, manifest }: Package): boolean {
  if (SDK_NAMES.includes(manifest.name ?? "")) return false;
  const names = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  return !isInNodeModules(folder) || names.some((name) => /pulumi|purlin/.test(name));
}

function pluginOf({ manifest: { name: packageName, version: packageVersion, pulumi } }: Package): RequiredPlugin[] {
  const name = pulumi?.name ?? /^@pulumi\/(.+)/.exec(packageName ?? "")?.[1];
  if (!pulumi?.resource || !name) return [];
  const version = (pulumi.version ?? packageVersion)?.replace(/^v/, "");
  return [{ name, version, downloadUrl: pulumi.server || undefined }];
}

export function requiredPlugins(programDir: string): RequiredPlugin[] {
  const plugins = allDependencies(programDir, mayLeadToPlugin).flatMap(pluginOf);
  return [...new Map(plugins.map((plugin) => [`${plugin.name}@${plugin.version}`, plugin])).values()];
}
