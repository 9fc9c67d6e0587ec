// The executables that a package lists under `bin`.
import { installedPackage } from "@purlin/langhost";
import { packagePath } from "@purlin/support";
import { build } from "esbuild";
import { NPM_SCHEME, type ProviderManifest } from "../inference/folder.js";
import type { PackageFile } from "../packages/source.js";
import type { BinarySettings } from "../packed/launch-binary.js";
import type { DependencySettings } from "../packed/launch-dependency.js";
import type { LaunchSettings } from "../packed/launch.js";
import { executableName } from "../packed/platforms.js";
import { executablesOf } from "./author-files.js";

export function script(code: string): PackageFile {
  return { content: `#!/usr/bin/env node\n${code}\n`, executable: true };
}

/** A script that calls `start` of a module of ../packed with its own path and these expressions. */
async function launcher(module: string, ...args: string[]): Promise<PackageFile> {
  const { outputFiles } = await build({
    entryPoints: [`./${module}.js`],
    absWorkingDir: packagePath("dist/packaging/src/packed"),
    bundle: true,
    platform: "node",
    format: "iife",
    globalName: "launcher",
    write: false,
    logLevel: "silent",
  });
  return script(`${outputFiles[0]!.text}launcher.start(${["__filename", ...args].join(", ")});`);
}

/** `code` is the path of the provider's bundle, from the launcher. */
export function codeLauncher(settings: LaunchSettings, code: string): Promise<PackageFile> {
  const load = `() => ${code.endsWith(".mjs") ? "import" : "require"}(${JSON.stringify(code)})`;
  return launcher("launch", JSON.stringify(settings), load);
}

export function binaryLauncher(settings: BinarySettings): Promise<PackageFile> {
  return launcher("launch-binary", JSON.stringify(settings));
}

/** A script for each plugin that comes with one of these dependencies, by the name of its executable. */
export async function dependencyLaunchers(
  npmNames: readonly string[],
  folder: string,
): Promise<Map<string, PackageFile>> {
  const launchers = new Map<string, PackageFile>();
  for (const npmName of npmNames) {
    const manifest = (installedPackage(npmName, folder)?.manifest ?? {}) as ProviderManifest;
    const { resource, name = "", server } = manifest.pulumi ?? {};
    if (!resource) continue;
    // An SDK that was added from its provider's source has no `bin` until it is published.
    const expected = server?.startsWith(NPM_SCHEME) ? [executableName(name)] : [];
    const listed = Object.entries(executablesOf(manifest)).filter(([, path]) => path.endsWith(".cjs"));
    for (const executable of [...expected, ...listed.map(([command]) => command)]) {
      if (!executable.startsWith(executableName(""))) continue;
      const settings: DependencySettings = { npmName, executable };
      launchers.set(executable, await launcher("launch-dependency", JSON.stringify(settings)));
    }
  }
  return launchers;
}
