// npm packages that carry their provider declare it as the executable `pulumi-resource-NAME`.
import { dirname, join } from "node:path";
import { allDependencies, installedPackage, SDK_NAMES, type Package } from "@purlin/langhost";
import { binaryCommand, sameVersion, type PluginCommand, type PluginSpec } from "@purlin/plugins";
import { packagePath } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import { NPM_SCHEME, type ProviderManifest } from "../../inference/folder.js";
import { releaseLine } from "../../packed/major-version.js";
import { binaryName, executableName, HOST, platformPackage, PLATFORMS } from "../../packed/platforms.js";
import { ENGINE_PURLIN } from "../../packed/plugin.js";

export interface CarriedCommand extends PluginCommand {
  /** That of the npm package. */
  readonly version: string;
}

function usesSdk({ manifest }: Package): boolean {
  return SDK_NAMES.some((name) => manifest.dependencies?.[name] ?? manifest.peerDependencies?.[name]);
}

/** A component's package also lists the executables of the providers that it uses, for the Pulumi CLI. */
function providerScript({ manifest, folder }: Package, name: string): string | undefined {
  const { bin } = manifest as { bin?: Readonly<Record<string, unknown>> };
  const script = (manifest.pulumi?.name ?? name) === name ? bin?.[executableName(name)] : undefined;
  return typeof script === "string" && /\.[cm]?js$/.test(script) ? join(folder, script) : undefined;
}

/** The npm package that a spec says its provider comes with. */
export function carrierName({ downloadUrl }: PluginSpec): string | undefined {
  return downloadUrl?.startsWith(NPM_SCHEME) ? downloadUrl.slice(NPM_SCHEME.length) : undefined;
}

function byNewest({ manifest: left }: Package, { manifest: right }: Package): number {
  return (right.version ?? "").localeCompare(left.version ?? "", "en", { numeric: true });
}

/** Another installed version will do: after an upgrade, it must delete what the old one made. */
function closestCarrier(carriers: readonly Package[], { version }: PluginSpec): Package | undefined {
  if (!version) return carriers[0];
  const newest = carriers.toSorted(byNewest);
  const exact = carriers.find(({ manifest }) => sameVersion(manifest.version ?? "", version));
  return (
    exact ?? newest.find(({ manifest }) => releaseLine(manifest.version ?? "") === releaseLine(version)) ?? newest[0]
  );
}

function commandOf(carrier: Package, spec: PluginSpec): PluginCommand | undefined {
  const { name = "", optionalDependencies = {} } = carrier.manifest as ProviderManifest;
  const isBinary = PLATFORMS.some((platform) => platformPackage(name, platform) in optionalDependencies);
  const build = isBinary ? installedPackage(platformPackage(name, HOST), carrier.folder) : undefined;
  if (build) return binaryCommand(join(build.folder, binaryName(spec.name, HOST)));
  // Without its build, a binary is downloaded if there is a place for that. Otherwise the script says what is missing.
  if (isBinary && carrierName(spec) === undefined) return undefined;
  const script = providerScript(carrier, spec.name)!;
  return {
    file: process.execPath,
    args: [script],
    directory: dirname(script),
    env: { [ENGINE_PURLIN]: packagePath() },
  };
}

export function npmPackageCommand(spec: PluginSpec, programDir: string): CarriedCommand | undefined {
  const npmName = carrierName(spec);
  const nearest = npmName === undefined ? [] : [installedPackage(npmName, programDir) ?? []].flat();
  const carriers = [...nearest, ...allDependencies(programDir, usesSdk)].filter((found) => {
    return providerScript(found, spec.name) !== undefined && (npmName ?? found.manifest.name) === found.manifest.name;
  });
  const carrier = closestCarrier(carriers, spec);
  const command = carrier && commandOf(carrier, spec);
  return command && { ...command, version: carrier.manifest.version ?? "0.0.0" };
}

export function notInstalled(spec: PluginSpec): UserError {
  const wanted = [carrierName(spec), spec.version].filter(Boolean).join("@");
  return new UserError(`The provider ${spec.name} comes with the npm package ${wanted}, which is not installed.`, {
    code: "plugin/missing",
    fix:
      `Run \`npm install ${wanted}\`, or \`purlin package add FOLDER\` for its source. ` +
      "Keep it until its last resource is deleted.",
  });
}
