// Finds out how a release brings its plugin: as code, as binaries, or not at all.
import { join, resolve } from "node:path";
import { loadBinaryProvider, withBuilds } from "../carried/binary-provider.js";
import { findBuilds, loneBuild, type Build } from "../carried/builds.js";
import type { CodeProvider } from "../carried/code-extras.js";
import { checkTypes, codeProviderAt, executableIn, loadCodeProvider } from "../carried/code-provider.js";
import { UserError } from "../error-codes.js";
import { manifestOf, NPM_SCHEME } from "../inference/folder.js";
import type { BuildRequest } from "../packages/build.js";
import { isProgram } from "../packages/file-source.js";
import { loadWithSecretFields, type LoadedPackage } from "../packages/load.js";
import { statsOf } from "../packages/paths.js";
import { HOST, pulumiName, samePlatform } from "../packed/platforms.js";
import { isSourcePlugin } from "../plugins/source/runtimes.js";

export interface ProviderRequest extends BuildRequest {
  /** A folder with the provider's binary for each platform. */
  readonly binaries?: string;
}

export interface ReleasedProvider {
  readonly loaded: LoadedPackage;
  /** Has the author's package.json. */
  readonly folder?: string;
  readonly code?: CodeProvider;
  readonly builds: readonly Build[];
}

export function versionOf({ version, model }: LoadedPackage, folder?: string): string {
  const isMadeUp = version === "0.0.0" && folder !== undefined && manifestOf(folder).version === undefined;
  if (version && !isMadeUp) return version;
  const fix = `Pass --version, or put a "version" in ${folder === undefined ? "the schema" : "its package.json"}.`;
  throw new UserError(`The package ${model.name} has no version.`, { code: "package/no-version", fix });
}

function isDownloadable({ model: { spec } }: LoadedPackage): boolean {
  return Boolean(spec.pluginDownloadURL) && !spec.pluginDownloadURL!.startsWith(NPM_SCHEME);
}

function executableAt(path: string): string | undefined {
  const stats = statsOf(path);
  if (stats?.isDirectory()) return executableIn(path);
  return stats?.isFile() && isProgram(path) ? path : undefined;
}

async function buildsIn(binaries: string, loaded: LoadedPackage, scratch: string): Promise<Build[]> {
  const { model } = loaded;
  if (model.spec.parameterization ?? model.spec.extensionParameterization) {
    const problem = `The package ${model.name} is served by another provider's plugin, so it has no binaries.`;
    throw new UserError(problem, { code: "package/bad-binary", fix: "Leave out --binaries." });
  }
  const builds = await findBuilds(binaries, { name: model.name, version: versionOf(loaded) }, join(scratch, "builds"));
  if (builds.some(({ platform }) => samePlatform(platform, HOST))) return builds;
  throw new UserError(`There is no binary for ${pulumiName(HOST)}, so the plugin cannot be tried on this machine.`, {
    code: "package/bad-binary",
    at: { file: binaries },
    fix: "Build one, or run this on one of the provider's platforms.",
  });
}

/** A schema says nothing of a plugin, and may be for one that users install by themselves. This source is the plugin. */
function checkUsersCanGetIt(loaded: LoadedPackage, { source }: ProviderRequest): void {
  if (isDownloadable(loaded)) return;
  throw new UserError(`The package would have neither the provider in ${source} nor a place to download it from.`, {
    code: "package/no-plugin",
    fix: 'Set "pluginDownloadURL" in its schema, or pass --binaries. For an SDK alone, publish what `package get-schema` prints.',
  });
}

export async function loadProvider(request: ProviderRequest, scratch: string): Promise<ReleasedProvider> {
  const { binaries, dir, args } = request;
  const code = binaries === undefined ? codeProviderAt(request) : undefined;
  if (code) {
    await checkTypes(code, request);
    return { loaded: await loadCodeProvider(code, request), folder: code.folder, code, builds: [] };
  }

  const path = resolve(dir, request.source);
  const isFolder = statsOf(path)?.isDirectory() === true;
  const executable = executableAt(path);
  const canCarry = binaries !== undefined || (executable !== undefined && args.length === 0);
  const folder = isFolder && canCarry && (binaries !== undefined || isSourcePlugin(path)) ? path : undefined;
  const loaded = await (canCarry ? loadBinaryProvider(request, folder) : loadWithSecretFields(request));

  let builds: Build[] = [];
  if (binaries !== undefined) {
    builds = await buildsIn(resolve(dir, binaries), loaded, scratch);
  } else if (executable && canCarry && !isDownloadable(loaded)) {
    request.log(`The package gets a binary for ${pulumiName(HOST)} only. Pass --binaries for other platforms.`);
    builds = [loneBuild(executable, loaded.model.name)];
  } else if (isFolder || executable) {
    checkUsersCanGetIt(loaded, request);
  }
  return { loaded: builds.length > 0 ? await withBuilds(loaded, builds, request, folder) : loaded, folder, builds };
}
