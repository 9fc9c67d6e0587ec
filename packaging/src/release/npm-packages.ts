// The npm packages of a release.
import { join } from "node:path";
import type { Build } from "../carried/builds.js";
import { manifestText, type PackageManifest } from "../packages/package-manifest.js";
import type { PackageFiles } from "../packages/source.js";
import { binaryName, platformPackage, pulumiName } from "../packed/platforms.js";
import { writeTarball, type Contents, type Tarball } from "./tarball.js";

export interface NpmPackage extends Tarball {
  readonly name: string;
}

const SHARED_FIELDS = ["version", "license", "author", "homepage", "repository", "bugs", "private", "publishConfig"];
const LEGAL_TEXT = /^(licen[cs]e|copying|notice)[^/]*$/i;

export async function writePackage(
  scratch: string,
  manifest: PackageManifest,
  contents: Contents,
): Promise<NpmPackage> {
  const { name, version } = manifest;
  const file = join(scratch, `${name.replace(/^@/, "").replace("/", "-")}-${version}.tgz`);
  const files = new Map([...contents.files, ["package.json", { content: manifestText(manifest) }]]);
  return { name, ...(await writeTarball(file, "package", { ...contents, files })) };
}

/** An installer takes only the one whose `os` and `cpu` fit, so that no script has to choose. */
export function writePlatformPackage(
  scratch: string,
  { platform, files: onDisk }: Build,
  main: { manifest: PackageManifest; files: PackageFiles; provider: string },
): Promise<NpmPackage> {
  const manifest = {
    name: platformPackage(main.manifest.name, platform),
    ...Object.fromEntries(SHARED_FIELDS.map((field) => [field, main.manifest[field]])),
    version: main.manifest.version,
    description: `The plugin of ${main.manifest.name} for ${pulumiName(platform)}. Install that package instead.`,
    os: [platform.os],
    cpu: [platform.cpu],
    // Yarn otherwise keeps it in a zip file, from which it cannot run.
    preferUnplugged: true,
  };
  return writePackage(scratch, manifest, {
    files: new Map([...main.files].filter(([path]) => LEGAL_TEXT.test(path))),
    onDisk: new Map([...onDisk].filter(([path]) => path !== "package.json")),
    executables: [binaryName(main.provider, platform)],
  });
}
