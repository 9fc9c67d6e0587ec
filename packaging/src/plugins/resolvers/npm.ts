// npm packages that carry their provider declare it as the executable `pulumi-resource-NAME`.
import { dirname, join } from "node:path";
import { allDependencies, installedPackage, type Package } from "@purlin/langhost";
import { sameVersion, type PluginCommand, type PluginSpec } from "@purlin/plugins";
import { UserError } from "../../error-codes.js";
import { NPM_SCHEME } from "../../inference/folder.js";

const SDK_NAMES = ["purlin", "@pulumi/pulumi"];

function usesSdk({ manifest }: Package): boolean {
  return SDK_NAMES.some((name) => manifest.dependencies?.[name] ?? manifest.peerDependencies?.[name]);
}

function providerScript({ manifest, folder }: Package, name: string): string | undefined {
  const { bin } = manifest as { bin?: Readonly<Record<string, unknown>> };
  const script = bin?.[`pulumi-resource-${name}`];
  return typeof script === "string" && /\.[cm]?js$/.test(script) ? join(folder, script) : undefined;
}

/** The npm package that a spec says its provider comes with. */
export function carrierName({ downloadUrl }: PluginSpec): string | undefined {
  return downloadUrl?.startsWith(NPM_SCHEME) ? downloadUrl.slice(NPM_SCHEME.length) : undefined;
}

/** Another installed version will do: after an upgrade, it must delete what the old one made. */
export function npmPackageCommand(spec: PluginSpec, programDir: string): PluginCommand | undefined {
  const npmName = carrierName(spec);
  const nearest = npmName === undefined ? [] : [installedPackage(npmName, programDir) ?? []].flat();
  const carriers = [...nearest, ...allDependencies(programDir, usesSdk)].filter((found) => {
    return providerScript(found, spec.name) !== undefined && (npmName ?? found.manifest.name) === found.manifest.name;
  });
  const exact = carriers.find(({ manifest }) => spec.version && sameVersion(manifest.version ?? "", spec.version));
  const carrier = exact ?? carriers[0];
  const script = carrier && providerScript(carrier, spec.name);
  return script === undefined ? undefined : { file: process.execPath, args: [script], directory: dirname(script) };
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
