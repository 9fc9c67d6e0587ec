// Finds a binary provider's build for each platform.
import { mkdirSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { messageOf } from "@purlin/support";
import { extract } from "tar";
import { UserError } from "../error-codes.js";
import { statsOf } from "../packages/paths.js";
import { binaryName, executableName, HOST, PLATFORMS, pulumiName, samePlatform } from "../packed/platforms.js";
import type { Platform } from "../packed/platforms.js";
import { faultOfBinary } from "./binary-format.js";
import { refusePrivateFile } from "./private-files.js";

export interface Build {
  readonly platform: Platform;
  /** The files on disk, by their path in the plugin. The binary is at its top. */
  readonly files: ReadonlyMap<string, string>;
}

interface Release {
  readonly name: string;
  readonly version: string;
}

const PLATFORM_IN_NAME =
  /(?:^|[-_.])(linux|darwin|macos|windows|win32)[-_](amd64|x64|x86_64|arm64|aarch64)(?=$|[-_.])/i;
const SYNONYMS: Record<string, string> = {
  macos: "darwin",
  windows: "win32",
  amd64: "x64",
  x86_64: "x64",
  aarch64: "arm64",
};
const ARCHIVE = ".tar.gz";

function badBinary(file: string, problem: string, fix: string): UserError {
  return new UserError(problem, { code: "package/bad-binary", at: { file }, fix });
}

function platformIn(name: string): Platform | undefined {
  const [, os, cpu] = PLATFORM_IN_NAME.exec(name.toLowerCase()) ?? [];
  return os && cpu ? { os: SYNONYMS[os] ?? os, cpu: SYNONYMS[cpu] ?? cpu } : undefined;
}

function checked(build: Build, provider: string, origin: string): Build {
  const name = binaryName(provider, build.platform);
  const file = build.files.get(name);
  const fault = file ? faultOfBinary(file, build.platform) : "is missing";
  if (!fault) return build;
  const problem = `The binary ${name} for ${pulumiName(build.platform)} ${fault}.`;
  throw badBinary(origin, problem, "Build it again, or remove that platform.");
}

/** A binary by itself, which was built for this machine unless it is said to be for another. */
export function loneBuild(file: string, provider: string, platform: Platform = HOST): Build {
  return checked({ platform, files: new Map([[binaryName(provider, platform), file]]) }, provider, file);
}

function folderBuild(folder: string, provider: string, platform: Platform, origin = folder): Build {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statsOf(join(folder, path))?.isFile());
  const entries = files.map((path) => [path.replaceAll("\\", "/"), join(folder, path)] as const);
  for (const [path, file] of entries) refusePrivateFile(path, file, "Move it out of the build.");
  return checked({ platform, files: new Map(entries) }, provider, origin);
}

async function buildAt(path: string, platform: Platform, { name }: Release, scratch: string): Promise<Build> {
  if (statsOf(path)?.isDirectory()) return folderBuild(path, name, platform);
  if (!path.endsWith(ARCHIVE)) return loneBuild(path, name, platform);
  const folder = join(scratch, pulumiName(platform));
  mkdirSync(folder, { recursive: true });
  await extract({ file: path, cwd: folder, strict: true, preserveOwner: false }).catch((error: unknown) => {
    throw badBinary(path, `The archive cannot be unpacked: ${messageOf(error)}.`, "Build it again.");
  });
  return folderBuild(folder, name, platform, path);
}

/** Checksums, signatures and the archives of other versions may lie in the same folder. */
function isCandidate(path: string, { name, version }: Release): boolean {
  const entry = basename(path);
  if (statsOf(path)?.isDirectory()) return true;
  if (!entry.startsWith(executableName(name))) return false;
  return entry.endsWith(ARCHIVE) ? entry.includes(`-v${version}-`) : /(64|\.exe)$/.test(entry);
}

/** A build that is passed over for a slip in its folder's name would leave that platform's users without a plugin. */
function checkNoneUnnamed(paths: readonly string[], { name }: Release): void {
  const holdsBinary = (path: string): boolean =>
    PLATFORMS.some((platform) => statsOf(join(path, binaryName(name, platform))));
  const unnamed = paths.find((path) => !platformIn(basename(path)) && holdsBinary(path));
  if (!unnamed) return;
  const fix = `Name it after one of ${PLATFORMS.map(pulumiName).join(", ")}, or move it away.`;
  throw badBinary(unnamed, "This folder holds a binary, but its name has no known platform.", fix);
}

/** Each is a folder, a file or a plugin archive with the platform in its name. Archives are unpacked into `scratch`. */
export async function findBuilds(folder: string, release: Release, scratch: string): Promise<Build[]> {
  const entries = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder).sort() : [];
  const paths = entries.map((entry) => join(folder, entry)).filter((path) => isCandidate(path, release));
  checkNoneUnnamed(paths, release);
  const builds: Build[] = [];
  for (const platform of PLATFORMS) {
    const all = paths.filter((path) => samePlatform(platformIn(basename(path)) ?? { os: "", cpu: "" }, platform));
    // A release tool leaves each archive beside the folder that it was made from.
    const unpacked = all.filter((path) => !path.endsWith(ARCHIVE));
    const [path, second] = unpacked.length > 0 ? unpacked : all;
    if (second) throw badBinary(second, `${basename(path!)} is for ${pulumiName(platform)} too.`, "Keep one of them.");
    if (path) builds.push(await buildAt(path, platform, release, scratch));
  }
  if (builds.length > 0) return builds;
  const example = `linux-amd64/${executableName(release.name)}`;
  const problem = `There is no build of ${release.name} ${release.version} here.`;
  throw badBinary(folder, problem, `Put each in a folder that is named after its platform, as in ${example}.`);
}
