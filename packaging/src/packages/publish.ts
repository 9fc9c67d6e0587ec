import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bindSchema, diffPackages, readSchema, type PackageModel, type SchemaDiff } from "@purlin/schema";
import { eq, prerelease } from "semver";
import { list } from "tar";
import { UserError } from "../error-codes.js";
import { buildPackage, type BuildRequest } from "./build.js";
import { loadWithSecretFields, type LoadedPackage } from "./load.js";
import { Npm } from "./npm.js";
import { createFiles } from "./output-folder.js";
import { baselineOf, isLargeEnough, newerRelease, smallestVersion } from "./release-rules.js";
import type { PublishSettings } from "./source.js";
import { typeCheck } from "./type-check.js";

export interface PublishRequest extends Omit<BuildRequest, "only">, PublishSettings {
  /** Does everything but the upload. */
  readonly dryRun?: boolean;
}

export interface Publication {
  readonly npmName: string;
  readonly version: string;
  /** Left out where npm's own default applies. */
  readonly tag: string | undefined;
  /** The release that it was compared with, and what changed since. */
  readonly since: (SchemaDiff & { readonly version: string }) | undefined;
}

const MOST_CHANGES_SHOWN = 20;

async function schemaInside(tarball: string, origin: string): Promise<PackageModel | undefined> {
  const chunks: Buffer[] = [];
  await list({
    file: tarball,
    filter: (path) => path === "package/schema.json",
    onReadEntry: (entry) => void entry.on("data", (chunk: Buffer) => chunks.push(chunk)),
  });
  return chunks.length > 0 ? bindSchema(await readSchema(Buffer.concat(chunks), origin)).model : undefined;
}

function checkIsNew({ npmName, version, tag }: Omit<Publication, "since">, published: readonly string[]): void {
  if (published.some((other) => eq(other, version))) {
    throw new UserError(`${npmName}@${version} is already published.`, {
      code: "package/version-taken",
      fix: "Raise the version in the schema, or in the provider's package.json, or pass --version.",
    });
  }
  const newer = tag === undefined && newerRelease(version, published);
  if (newer) {
    throw new UserError(`${npmName}@${newer} is already published, and ${version} would replace it as "latest".`, {
      code: "package/version-too-small",
      fix: "Raise the version, or pass --tag to publish a fix for an older line.",
    });
  }
}

function checkIsLargeEnough(
  version: string,
  { bump, changes, version: baseline }: NonNullable<Publication["since"]>,
): void {
  const smallest = smallestVersion(baseline, bump);
  if (isLargeEnough(version, smallest)) return;
  const reasons = changes.filter((change) => change.bump === bump).map(({ message }) => `\n  ${message}`);
  const more = reasons.length > MOST_CHANGES_SHOWN ? `\n  And ${reasons.length - MOST_CHANGES_SHOWN} more.` : "";
  const kind = bump === "major" ? "breaking changes" : "additions";
  const problem = `The version ${version} is too small: the ${kind} since ${baseline} need a ${bump} release.`;
  throw new UserError(problem + reasons.slice(0, MOST_CHANGES_SHOWN).join("") + more, {
    code: "package/version-too-small",
    fix: `Publish it as ${smallest} or later.`,
  });
}

function checkSettings({ registry, tag }: PublishSettings): void {
  if (registry !== undefined && !(/^https?:\/\//.test(registry) && URL.canParse(registry))) {
    const fix = "Write it in full, such as https://registry.npmjs.org/.";
    throw new UserError("The registry is not an HTTP address.", { code: "package/invalid-registry", fix });
  }
  if (tag !== undefined && !/^[a-zA-Z][\w.-]*$/.test(tag)) {
    throw new UserError(`"${tag}" is not a valid tag.`, {
      code: "package/invalid-tag",
      fix: 'Use a word such as "next".',
    });
  }
}

function withAuthorSettings(request: PublishRequest, { found }: LoadedPackage): PublishRequest {
  const settings = found.publishSettings?.() ?? {};
  const { registry = settings.registry, tag = settings.tag, access = settings.access } = request;
  checkSettings({ registry, tag });
  return { ...request, registry, tag, access };
}

async function publishFrom(staging: string, loaded: LoadedPackage, request: PublishRequest): Promise<Publication> {
  const { model, version } = loaded;
  if (!version) {
    const fix = 'Pass --version, or put a "version" in the schema.';
    throw new UserError(`The package ${model.name} has no version.`, { code: "package/no-version", fix });
  }
  const { npmName, files } = await buildPackage(loaded, request, "publish");
  const tag = request.tag ?? (prerelease(version) ? "next" : undefined);
  const npm = new Npm(request, npmName);
  const published = await npm.publishedVersions();
  checkIsNew({ npmName, version, tag }, published);

  const baseline = baselineOf(version, published);
  const previous = `${npmName}@${baseline}`;
  const old = baseline && (await schemaInside(await npm.pack(previous, staging), `${previous}/schema.json`));
  const since = old ? { version: baseline, ...diffPackages(old, model) } : undefined;
  if (since) checkIsLargeEnough(version, since);
  else if (baseline) request.log(`${previous} carries no valid schema, so the size of the version is not checked.`);

  const folder = join(staging, "package");
  mkdirSync(folder);
  createFiles(folder, files);
  await typeCheck(staging, request.runtime ?? "purlin", request);
  const tarball = await npm.pack(folder, staging);
  const flags = [...(tag ? [`--tag=${tag}`] : []), ...(request.access ? [`--access=${request.access}`] : [])];
  if (!request.dryRun) await npm.publish(tarball, flags);
  return { npmName, version, tag, since };
}

/** Generates, type-checks, packs and publishes. Refuses a version that is too small for what changed. */
export async function publishPackage(given: PublishRequest): Promise<Publication> {
  const loaded = await loadWithSecretFields(given);
  const request = withAuthorSettings(given, loaded);
  const staging = mkdtempSync(join(tmpdir(), "purlin-publish-"));
  try {
    return await publishFrom(staging, loaded, request);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
