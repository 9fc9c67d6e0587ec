import { isInNodeModules } from "../files.js";
import { declaredDependencies, installedPackage, nearestPackage, SDK_NAMES, type Package } from "../manifest.js";
import type { PackageParameter } from "../manifest.js";
import type { RequiredPlugin } from "../types.js";

/** Several packages may share one plugin, each with a parameter of its own. */
export interface RequiredPackage {
  readonly plugin: RequiredPlugin;
  readonly parameterization?: PackageParameter;
  readonly extension?: PackageParameter;
}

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

function requirementOf({ manifest }: Package): RequiredPackage[] {
  const { pulumi } = manifest;
  const name = pulumi?.name ?? /^@pulumi\/(.+)/.exec(manifest.name ?? "")?.[1];
  if (!pulumi?.resource || !name) return [];
  const version = (pulumi.version ?? manifest.version)?.replace(/^v/, "");
  const plugin = { name, version, downloadUrl: pulumi.server || undefined };
  // A release tool may stamp the package's version after it is generated.
  const versioned = (parameter: PackageParameter | undefined): PackageParameter | undefined =>
    parameter && { ...parameter, version: (parameter.version ?? manifest.version)?.replace(/^v/, "") };
  const parameterization = versioned(pulumi.parameterization);
  return [{ plugin, parameterization, extension: versioned(pulumi.extensionParameterization) }];
}

export function requiredPackages(programDir: string): RequiredPackage[] {
  const packages = allDependencies(programDir, mayLeadToPlugin).flatMap(requirementOf);
  return [...new Map(packages.map((required) => [JSON.stringify(required), required])).values()];
}

export function requiredPlugins(programDir: string): RequiredPlugin[] {
  const plugins = requiredPackages(programDir).map(({ plugin }) => plugin);
  return [...new Map(plugins.map((plugin) => [`${plugin.name}@${plugin.version}`, plugin])).values()];
}
