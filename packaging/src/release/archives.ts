// The archives that an engine downloads from a schema's `pluginDownloadURL`, for programs in any language.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { PLUGIN_PROJECT_FILE } from "@purlin/plugins";
import type { Build } from "../carried/builds.js";
import { script } from "../carried/launchers.js";
import { LAUNCHER, PROVIDER_FOLDER } from "../carried/layout.js";
import type { BuiltPackage } from "../packages/build.js";
import { manifestText } from "../packages/package-manifest.js";
import type { PackageFile } from "../packages/source.js";
import { binaryName, executableName, PLATFORMS, pulumiName, type Platform } from "../packed/platforms.js";
import { writeTarball } from "./tarball.js";

interface Plugin {
  readonly name: string;
  readonly version: string;
}

function archivePath(folder: string, { name, version }: Plugin, platform: Platform): string {
  return join(folder, `${executableName(name)}-v${version}-${pulumiName(platform)}.tar.gz`);
}

export async function binaryArchives(folder: string, plugin: Plugin, builds: readonly Build[]): Promise<string[]> {
  const archives: string[] = [];
  for (const { platform, files } of builds) {
    const contents = { files: new Map(), onDisk: files, executables: [binaryName(plugin.name, platform)] };
    archives.push((await writeTarball(archivePath(folder, plugin, platform), ".", contents)).file);
  }
  return archives;
}

function standaloneFiles(
  { files, manifest }: BuiltPackage,
  { name, version }: Plugin,
  needsSdk: boolean,
): Map<string, PackageFile> {
  const standalone = new Map<string, PackageFile>();
  for (const [path, file] of files) {
    // An installer would remove a package at the top that it had not put there.
    if (path.startsWith("node_modules/")) standalone.set(`${PROVIDER_FOLDER}/${path}`, file);
    else if (path.startsWith(`${PROVIDER_FOLDER}/`) || /^(schema\.json|[A-Z]+(\.md|\.txt)?)$/.test(path))
      standalone.set(path, file);
  }
  const { bundleDependencies = [], optionalDependencies, peerDependenciesMeta = {} } = manifest;
  const needed = Object.entries({ ...manifest.peerDependencies, ...manifest.dependencies }).filter(([dependency]) => {
    const isInside = bundleDependencies.includes(dependency) || (dependency === "@pulumi/pulumi" && !needsSdk);
    return !isInside && !peerDependenciesMeta[dependency]?.optional;
  });
  const own = {
    name: executableName(name),
    version,
    private: true,
    dependencies: Object.fromEntries(needed),
    optionalDependencies,
  };
  standalone.set("package.json", { content: manifestText(own) });
  // With this file, an engine installs the dependencies when it unpacks the plugin.
  if (needed.length > 0 || optionalDependencies) standalone.set(PLUGIN_PROJECT_FILE, { content: "runtime: nodejs\n" });
  standalone.set(executableName(name), script(`require("./${LAUNCHER}");`));
  standalone.set(`${executableName(name)}.cmd`, { content: `@node "%~dp0${executableName(name)}" %*\r\n` });
  return standalone;
}

/** `built` is the package for the published SDK, whose plugin needs no Purlin. Every platform gets the same bytes. */
export async function codeArchives(
  folder: string,
  plugin: Plugin,
  built: BuiltPackage,
  needsSdk: boolean,
): Promise<string[]> {
  const [first, ...others] = PLATFORMS.map((platform) => archivePath(folder, plugin, platform));
  await writeTarball(first!, ".", { files: standaloneFiles(built, plugin, needsSdk) });
  for (const other of others) copyFileSync(first!, other);
  return [first!, ...others];
}
