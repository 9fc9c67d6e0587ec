// All that `pack` and `publish` share: build the tarballs, judge the version, and prove them.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { isUserError } from "@purlin/support";
import { PROVIDER_FOLDER } from "../carried/layout.js";
import { UserError } from "../error-codes.js";
import { NPM_SCHEME } from "../inference/folder.js";
import { buildPackage, type BuiltPackage } from "../packages/build.js";
import type { PackageManifest } from "../packages/package-manifest.js";
import { executableName } from "../packed/platforms.js";
import { checkHasNoCredentials } from "./credentials.js";
import { destinationOf, LATEST, onlyRegistry, withoutOverridden } from "./destination.js";
import type { Destination, DestinationFlags } from "./destination.js";
import {
  changesSince,
  checkIsLargeEnough,
  checkIsNew,
  checkIsNewest,
  checkReadsSavedState,
  type ChangesSince,
} from "./gate.js";
import { writePackage, writePlatformPackage, type NpmPackage } from "./npm-packages.js";
import { Npm } from "./npm.js";
import { isPublicDeclaration } from "./overlay-exports.js";
import { prove } from "./proof.js";
import { loadProvider, versionOf, type ProviderRequest, type ReleasedProvider } from "./provider.js";
import { readPublished } from "./published.js";
import { baselineOf } from "./release-rules.js";

export interface ReleaseRequest extends Omit<ProviderRequest, "only">, DestinationFlags {}

export interface Release extends Destination {
  readonly version: string;
  readonly main: NpmPackage;
  /** The packages with a binary each. */
  readonly platforms: readonly NpmPackage[];
  /** The release that it was compared with, and what changed since. */
  readonly since: ChangesSince | undefined;
}

export interface PreparedRelease {
  readonly release: Release;
  readonly provider: ReleasedProvider;
  /** Asks the release's registry and no other. */
  readonly npm: Npm;
  /** npm's own `dry-run` is set, as by `npm run release --dry-run`. */
  readonly isNpmDryRun: boolean;
}

type Purpose = "pack" | "publish";

function checkIsPublic(manifest: PackageManifest, { folder = "" }: ReleasedProvider): void {
  if (!manifest.private) return;
  throw new UserError("The provider is marked as private, so it is not published.", {
    code: "package/private",
    at: { file: join(folder, "package.json") },
    fix: 'Remove "private" to publish it.',
  });
}

/** As when the source is the schema that `get-schema` printed for a provider's folder. */
function checkHasPromisedPlugin({ name, bin }: PackageManifest, { loaded: { model } }: ReleasedProvider): void {
  if (model.spec.pluginDownloadURL !== NPM_SCHEME + name || bin?.[executableName(model.name)]) return;
  throw new UserError(`The schema says that the plugin comes with ${name}, but this source has no code to put there.`, {
    code: "package/no-plugin",
    fix: "Give the provider's folder as the source, or pass --binaries.",
  });
}

/** The releases, and this version even if it is a prerelease. A tarball can be made where no registry answers. */
async function publishedVersions(
  npm: Npm,
  manifest: PackageManifest,
  { log }: ReleaseRequest,
  purpose: Purpose,
): Promise<string[]> {
  if (manifest.private) return [];
  try {
    return await npm.view(`${manifest.name}@>=0.0.0 || ${manifest.version}`, "version");
  } catch (error) {
    if (purpose === "publish" || !isUserError(error)) throw error;
    log(`The registry gave no list of the releases of ${manifest.name}, so the size of the version is not checked.`);
    return [];
  }
}

async function judgeVersion(
  npm: Npm,
  { manifest, files }: Pick<BuiltPackage, "manifest" | "files">,
  published: readonly string[],
  { loaded }: ReleasedProvider,
  { log, scratch }: { log: ReleaseRequest["log"]; scratch: string },
): Promise<ChangesSince | undefined> {
  const baseline = baselineOf(manifest.version, published);
  if (!baseline) return undefined;
  const previous = `${manifest.name}@${baseline}`;
  const declared = [...files].filter(([path]) => isPublicDeclaration(path));
  const declarations = new Map(declared.map(([path, { content }]) => [path, String(content)]));
  const since = changesSince(await readPublished(npm, previous, scratch), {
    manifest,
    model: loaded.model,
    declarations,
  });
  if (!since) {
    log(`${previous} carries no valid schema, so the size of the version is not checked.`);
    return undefined;
  }
  checkReadsSavedState(since);
  checkIsLargeEnough(manifest.version, since);
  return since;
}

export async function prepareRelease(
  request: ReleaseRequest,
  purpose: Purpose,
  scratch: string,
): Promise<PreparedRelease> {
  const provider = await loadProvider(request, scratch);
  const { loaded, builds, folder } = provider;
  const version = versionOf(loaded, folder);
  const { files, manifest: whole } = await buildPackage(loaded, request, "publish");
  const manifest = { ...whole, publishConfig: withoutOverridden(whole, request) };
  checkHasPromisedPlugin(manifest, provider);
  checkHasNoCredentials(files, ["package.json", `${PROVIDER_FOLDER}/package.json`]);
  if (purpose === "publish") checkIsPublic(manifest, provider);

  const opened = await Npm.open(request, join(scratch, "project"), folder);
  const settings = await opened.settings();
  const anywhere = opened.with({ "fetch-retries": purpose === "pack" ? 0 : undefined });
  const { registry, tag } = destinationOf(manifest, request, settings);
  const npm = anywhere.with(onlyRegistry(manifest.name, registry));
  const published = await publishedVersions(npm, manifest, request, purpose);
  if (purpose === "publish") checkIsNew(manifest, published);
  if (purpose === "publish" && tag === LATEST && request.tag === undefined) checkIsNewest(manifest, published);
  const since = await judgeVersion(npm, { manifest, files }, published, provider, { log: request.log, scratch });

  const tarballs = join(scratch, "tarballs");
  mkdirSync(tarballs);
  const { model } = loaded;
  const main = await writePackage(tarballs, manifest, { files });
  const platforms: NpmPackage[] = [];
  for (const build of builds)
    platforms.push(await writePlatformPackage(tarballs, build, { manifest, files, provider: model.name }));

  const { runtime = "purlin", env, dir } = request;
  await prove({ npm: anywhere, registry, main, platforms, manifest, model, runtime, authorFolder: folder ?? dir, env });
  const release = { version, registry, tag, main, platforms, since };
  return { release, provider, npm, isNpmDryRun: settings["dry-run"] === true };
}
