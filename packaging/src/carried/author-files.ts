// The files that an author means to publish.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { findExecutable, runSupervised } from "@purlin/support/processes";
import packlist from "npm-packlist";
import { UserError } from "../error-codes.js";
import { manifestOf, type ProviderManifest } from "../inference/folder.js";
import { FILE_LIST, isInnerPath } from "../packages/file-list.js";
import type { PackageFile } from "../packages/source.js";
import { privateKind, refusePrivateFile } from "./private-files.js";

type Entry = [path: string, file: PackageFile];

const DOCUMENT = /^(readme|licen[cs]e|copying|notice|changelog|changes|history)([.-].*[^~])?$/i;
const BACKUP = /\.(bak|old|orig|rej|tmp)$/i;
const PATTERN = /[*?![\]{}]/;
const OWNER_EXECUTE = 0o100;

export function readPackageFile(file: string): PackageFile {
  return { content: readFileSync(file), executable: (statSync(file).mode & OWNER_EXECUTE) !== 0 };
}

/** `history.ts` is code, and not a changelog. */
function isDocument(name: string): boolean {
  return DOCUMENT.test(name) && !BACKUP.test(name) && !/\.([cm]?[jt]sx?|json|ya?ml)$/i.test(name);
}

/** The README, the changelog and the legal texts, which go at the top of the package. */
export function documents(folder: string): Entry[] {
  const names = readdirSync(folder).filter((name) => isDocument(name) && statSync(join(folder, name)).isFile());
  return names.sort().map((name) => {
    return [/^readme(\.md|\.markdown)?$/i.test(name) ? "README.md" : name, readPackageFile(join(folder, name))];
  });
}

export function executablesOf({ name = "", bin = {} }: ProviderManifest): Record<string, string> {
  const named = typeof bin === "string" ? { [posix.basename(name)]: bin } : bin;
  return Object.fromEntries(Object.entries(named).map(([command, path]) => [command, posix.normalize(path)]));
}

/** What `npm pack` takes from a package's folder, by path. None of its scripts is run. */
export async function packedPaths(folder: string, manifest: ProviderManifest): Promise<string[]> {
  const own = { files: manifest.files, main: manifest.main, bin: executablesOf(manifest) };
  const paths = await packlist({ path: folder, package: own, isProjectRoot: true, edgesOut: new Map<string, never>() });
  return paths.map((path) => posix.normalize(path)).sort();
}

function badFiles(folder: string, problem: string, fix: string): UserError {
  return new UserError(problem, { code: "provider/bad-manifest", at: { file: join(folder, "package.json") }, fix });
}

/** npm passes over such an entry, and the provider would fail for its users. */
function checkListedExist(folder: string, { files = [] }: ProviderManifest): void {
  const missing = files.find((path) => !PATTERN.test(path) && !isDocument(path) && !existsSync(join(folder, path)));
  if (missing)
    throw badFiles(folder, `"files" lists ${missing}, which does not exist.`, "Build it, or remove the entry.");
}

/** What an earlier `gen-sdk` or `pack` left in the folder must not go into the next package. */
function withoutOutputs(paths: readonly string[]): string[] {
  const generated = paths.filter((path) => path.endsWith(`/${FILE_LIST}`)).map((path) => `${posix.dirname(path)}/`);
  return paths.filter((path) => !generated.some((folder) => path.startsWith(folder)));
}

/** With no list, npm takes nearly all. Hidden files, a stack's settings, archives and backups are never what code reads. */
function isLikelyData(path: string): boolean {
  return !/(^|\/)(\.|Pulumi\.[^/]*$)|\.(tgz|tar\.gz)$/.test(path) && !BACKUP.test(path);
}

/** npm reads the folder's own .gitignore, but not those above it, nor the user's. An .npmignore replaces them all. */
async function ignoredByGit(folder: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const git = findExecutable("git", env);
  if (!git || existsSync(join(folder, ".npmignore"))) return [];
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const ignored = (await runSupervised(git, args, { cwd: folder, env })).stdout.split("\0").filter(Boolean);
  // The whole folder is ignored where it is a build's output.
  return ignored.includes("./") || ignored.includes("package.json") ? [] : ignored;
}

/** Of the files that the author did not list, those that may be shown to anyone. */
async function publicPaths(folder: string, paths: readonly string[], env: NodeJS.ProcessEnv): Promise<string[]> {
  const ignored = await ignoredByGit(folder, env);
  const isIgnored = (path: string): boolean =>
    ignored.some((entry) => path === entry || (entry.endsWith("/") && path.startsWith(entry)));
  return paths.filter((path) => !isIgnored(path) && !privateKind(path, join(folder, path)));
}

/** A folder or a pattern takes whatever lies there. A file that is listed by its own path is meant. */
function checkNonePrivate(folder: string, paths: readonly string[], listed: readonly string[]): void {
  const meant = new Set(listed.map((path) => posix.join(".", path)));
  for (const path of paths.filter((each) => !meant.has(each))) {
    const fix = `Add "!${path}" to "files" in package.json. To publish it all the same, add "${path}".`;
    refusePrivateFile(path, join(folder, path), fix);
  }
}

/** The files that go beside a package's bundled code. `readsOwnFolder` says whether that code asks where it is. */
export async function dataFiles(folder: string, readsOwnFolder: boolean, env: NodeJS.ProcessEnv): Promise<Entry[]> {
  const manifest = manifestOf(folder);
  if (readsOwnFolder) checkListedExist(folder, manifest);
  const takesAll = manifest.files === undefined && readsOwnFolder;
  const files = takesAll ? undefined : (manifest.files ?? []);
  const packed = withoutOutputs(await packedPaths(folder, { ...manifest, files, main: undefined }));
  const isWanted = (path: string): boolean => (takesAll ? isLikelyData(path) : readsOwnFolder || !isDocument(path));
  let wanted = packed.filter(isWanted);
  // What a registry gave is published already.
  if (!folder.split(sep).includes("node_modules")) {
    if (files) checkNonePrivate(folder, wanted, files);
    else wanted = await publicPaths(folder, wanted, env);
  }
  return wanted.map((path) => {
    if (isInnerPath(path as unknown)) return [path, readPackageFile(join(folder, path))];
    throw badFiles(
      folder,
      `The file ${path} has a name that Windows cannot store.`,
      'Rename it, or leave it out of "files".',
    );
  });
}
