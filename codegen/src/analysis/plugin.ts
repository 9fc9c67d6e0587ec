import type { PackageModel } from "@purlin/schema";

/** The text of pulumi-plugin.json, which tells the engine which plugin a package needs. */
export function pluginManifest({ name, spec }: PackageModel, version: string | undefined): string {
  const key = spec.parameterization ? "parameterization" : "extensionParameterization";
  const given = spec[key];
  const plugin = {
    resource: true,
    name: given?.baseProvider.name ?? name,
    version: given?.baseProvider.version ?? version,
    server: spec.pluginDownloadURL || undefined,
    [key]: given && { name, version, value: given.parameter },
  };
  return `${JSON.stringify(plugin, undefined, 2)}\n`;
}
