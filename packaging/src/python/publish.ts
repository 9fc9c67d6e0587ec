// `package publish --language python`.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { LANGUAGES, type Distribution } from "@purlin/codegen";
import { bindSchema, diffPackages, readSchema, type PackageModel } from "@purlin/schema";
import { valid } from "semver";
import { Parser } from "tar";
import { UserError } from "../error-codes.js";
import { manifestOf, NPM_SCHEME } from "../inference/folder.js";
import { buildSdk, refuseNodeFlags, type BuildRequest } from "../packages/build.js";
import { loadForUsers } from "../packages/for-users.js";
import { withLanguageChanges } from "../packages/language-changes.js";
import { withScratchFolder } from "../packages/scratch.js";
import { checkIsLargeEnough, type ChangesSince } from "../release/gate.js";
import { versionOf } from "../release/provider.js";
import { baselineOf } from "../release/release-rules.js";
import { SCHEMA_FILE, sourceArchiveOf, wheelOf, type Archive } from "./archives.js";
import { indexDestination, type IndexFlags } from "./destination.js";
import { PackageIndex, type IndexedFile } from "./package-index.js";

export interface PythonPublishRequest extends Omit<BuildRequest, "only">, IndexFlags {
  /** Does everything but the upload. */
  readonly dryRun?: boolean;
}

export interface PythonPublication {
  readonly name: string;
  /** In Python's form. */
  readonly version: string;
  /** The URL that takes uploads. It has no password. */
  readonly registry: string;
  readonly archives: readonly Archive[];
  /** The release that it was compared with, and what changed since. */
  readonly since: ChangesSince | undefined;
}

/** PyPI refuses such a version. Other indexes take it, and installers then prefer it to the release that follows. */
function refuseLocalVersion({ version }: Distribution, given: string): void {
  if (!version.includes("+")) return;
  throw new UserError(`Python has no public form of the version ${given}, and would spell it ${version}.`, {
    code: "package/invalid-version",
    fix: "Leave out the part after a plus sign, and name a prerelease as alpha.1, beta.1, rc.1 or dev.1.",
  });
}

/** An earlier run that failed halfway may have uploaded one of these very files. */
function missingArchives(
  { name, version }: Distribution,
  archives: readonly Archive[],
  published: readonly IndexedFile[],
): Archive[] {
  const present = published.filter((file) => file.version === version);
  const missing = archives.filter(({ sha256 }) => !present.some((file) => file.sha256 === sha256));
  if (missing.length > 0 && missing.length + present.length === archives.length) return missing;
  throw new UserError(`${name} ${version} is already published.`, {
    code: "package/version-taken",
    fix: "Raise the version in the schema, or in the provider's package.json, or pass --version.",
  });
}

/** Nothing when it carries no valid schema, as one that Pulumi generated. */
async function schemaIn(archive: Buffer, label: string): Promise<PackageModel | undefined> {
  const chunks: Buffer[] = [];
  await new Promise((done, fail) => {
    const parser = new Parser({
      filter: (path) => path.slice(path.indexOf("/") + 1) === SCHEMA_FILE,
      onReadEntry: (entry) => entry.on("data", (chunk: Buffer) => chunks.push(chunk)),
    });
    parser.on("end", done).on("error", fail).end(archive);
  });
  return chunks.length > 0
    ? bindSchema(await readSchema(Buffer.concat(chunks), `${label}/${SCHEMA_FILE}`)).model
    : undefined;
}

async function judgeVersion(
  index: PackageIndex,
  published: readonly IndexedFile[],
  release: { model: PackageModel; version: string },
  log: BuildRequest["log"],
): Promise<ChangesSince | undefined> {
  const offered = published.filter(({ version, isYanked }) => !isYanked && valid(version));
  const baseline = baselineOf(
    release.version,
    offered.map(({ version }) => version),
  );
  if (!baseline) return undefined;
  const source = offered.find(({ version, fileName }) => version === baseline && fileName.endsWith(".tar.gz"));
  const before = source && (await schemaIn(await index.download(source), source.fileName));
  if (!before) {
    log(`The release ${baseline} carries no valid schema, so the size of the version is not checked.`);
    return undefined;
  }
  const diff = await withLanguageChanges(diffPackages(before, release.model), [before, release.model], "python");
  const since = { ...diff, version: baseline };
  checkIsLargeEnough(release.version, since);
  return since;
}

function authorFolder({ dir, source }: PythonPublishRequest): string | undefined {
  const folder = resolve(dir, source);
  if (!existsSync(join(folder, "package.json"))) return undefined;
  if (!manifestOf(folder).private) return folder;
  throw new UserError("The provider is marked as private, so it is not published.", {
    code: "package/private",
    at: { file: join(folder, "package.json") },
    fix: 'Remove "private" to publish it.',
  });
}

/** Builds a source archive and a wheel, and uploads them. Refuses a version that is too small for what changed. */
export async function publishPython(request: PythonPublishRequest): Promise<PythonPublication> {
  refuseNodeFlags(request);
  const { env, log } = request;
  const destination = indexDestination(request, env);
  const folder = authorFolder(request);
  const loaded = await loadForUsers(request);
  const { model } = loaded;
  const version = versionOf(loaded, folder);
  const { files } = await buildSdk("python", loaded, request, "publish");
  const distribution = (await LANGUAGES.python()).distributionOf(model, version);
  refuseLocalVersion(distribution, version);
  const schema = `${JSON.stringify({ ...model.spec, version }, undefined, 2)}\n`;
  const source = await withScratchFolder((scratch) => sourceArchiveOf(distribution, files, schema, scratch));
  const archives = [source, wheelOf(distribution, files)];

  const index = new PackageIndex(destination, env);
  const published = await index.filesOf(distribution.name);
  const missing = missingArchives(distribution, archives, published);
  const since = await judgeVersion(index, published, { model, version }, log);
  const { pluginDownloadURL = "" } = model.spec;
  if (pluginDownloadURL.startsWith(NPM_SCHEME)) {
    log(
      `The plugin comes with the npm package ${pluginDownloadURL.slice(NPM_SCHEME.length)}. Publish that too: users install both.`,
    );
  }
  if (!request.dryRun) for (const archive of missing) await index.upload(distribution, archive);
  return { name: distribution.name, version: distribution.version, registry: destination.upload.href, archives, since };
}
