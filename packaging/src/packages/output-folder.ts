// Brings a folder up to date with a package's files. It never changes a file that it did not write.
import { existsSync, lstatSync, mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { errorCode, isUserError, messageOf } from "@purlin/support";
import { replaceFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import { FILE_LIST, fileListText, isInnerPath, readFileList } from "./file-list.js";
import type { PackageFile } from "./source.js";

const OWNER_WRITE = 0o200;

type Files = ReadonlyMap<string, PackageFile>;

export interface FolderChanges {
  /** Paths that are missing or differ. */
  readonly outdated: readonly string[];
  /** Paths that we wrote earlier and the package no longer has. */
  readonly obsolete: readonly string[];
}

/** Each folder comes before those inside it. */
function foldersOf(paths: Iterable<string>): string[] {
  const folders = new Set<string>();
  for (const path of paths) {
    for (let folder = posix.dirname(path); folder !== "." && !folders.has(folder); folder = posix.dirname(folder)) {
      folders.add(folder);
    }
  }
  return [...folders].sort();
}

function inTheWay(folder: string, paths: readonly string[], what: string): UserError {
  const others = paths.length > 1 ? ` So would ${paths.length - 1} more.` : "";
  return new UserError(`This ${what} was not made by Purlin, and would be overwritten.${others}`, {
    code: "package/foreign-file",
    at: { file: join(folder, paths[0]!) },
    fix: `Nothing was written. Move it away, or delete ${folder} if all of it is generated.`,
  });
}

/** A link would lead our writes and deletions out of the folder. */
function checkFolders(folder: string, paths: Iterable<string>): void {
  for (const inner of foldersOf(paths)) {
    const stats = lstatSync(join(folder, inner), { throwIfNoEntry: false });
    if (stats && !stats.isDirectory()) throw inTheWay(folder, [inner], stats.isSymbolicLink() ? "link" : "file");
  }
}

function holds(path: string, { content }: PackageFile): boolean {
  const bytes = readFileSync(path);
  if (typeof content !== "string") return bytes.equals(content);
  // Git may have turned the line ends into CRLF on checkout.
  const text = bytes.toString();
  return text === content || text.replaceAll("\r\n", "\n") === content;
}

function compare(folder: string, files: Files): FolderChanges {
  if (!existsSync(folder)) return { outdated: [...files.keys()], obsolete: [] };
  const ours = new Set(readFileList(folder));
  checkFolders(folder, [...files.keys(), ...ours]);
  // On a disk that ignores case, a file of ours may now be wanted under another spelling.
  const obsolete = [...ours].filter((path) => !files.has(path) && existsSync(join(folder, path)));
  const respelled = new Set(obsolete.map((path) => path.toLowerCase()));
  const outdated: string[] = [];
  const foreign: string[] = [];
  for (const [path, file] of files) {
    const stats = lstatSync(join(folder, path), { throwIfNoEntry: false });
    const isRespelled = respelled.has(path.toLowerCase());
    if (stats?.isFile() && !isRespelled && holds(join(folder, path), file)) continue;
    const isOurs = !stats || (!stats.isDirectory() && (ours.has(path) || isRespelled));
    (isOurs ? outdated : foreign).push(path);
  }
  if (foreign.length > 0) throw inTheWay(folder, foreign, "file");
  return { outdated, obsolete };
}

/** It does not wait for the disk, as a package has thousands of files and can be generated again. */
function replaceOwnFile(path: string, { content, executable }: PackageFile): void {
  // A link would lead the write out of the folder, and a file that was made read-only is still ours.
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats && (!stats.isFile() || !(stats.mode & OWNER_WRITE))) rmSync(path);
  replaceFile(path, content, { mode: executable ? 0o755 : undefined, durable: false });
}

function saveFileList(folder: string, paths: Iterable<string>): void {
  const [file, text] = [join(folder, FILE_LIST), fileListText(paths)];
  if (existsSync(file) && holds(file, { content: text })) return;
  replaceOwnFile(file, { content: text });
}

function removeFiles(folder: string, paths: readonly string[]): void {
  for (const path of paths) rmSync(join(folder, path), { force: true });
  for (const inner of foldersOf(paths).reverse()) {
    try {
      rmdirSync(join(folder, inner));
    } catch {
      // It still holds files.
    }
  }
}

/** The paths must not exist yet. */
export function createFiles(folder: string, files: Files, paths: readonly string[] = [...files.keys()]): void {
  for (const inner of foldersOf(paths)) mkdirSync(join(folder, inner), { recursive: true });
  for (const path of paths) {
    if (!isInnerPath(path)) throw new Error(`The generated path ${JSON.stringify(path)} leaves its folder.`);
    const { content, executable } = files.get(path)!;
    // Only with the encoding spelled out does Node write a text in one native call.
    writeFileSync(`${folder}/${path}`, content, { encoding: "utf8", flag: "wx", mode: executable ? 0o777 : 0o666 });
  }
}

export function withDiskErrors<Result>(folder: string, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    if (isUserError(cause) || errorCode(cause) === undefined) throw cause;
    const fix = "Check the path, its permissions and the free space.";
    throw new UserError(`The folder ${folder} cannot be used: ${messageOf(cause)}`, {
      code: "file/unusable",
      fix,
      cause,
    });
  }
}

export function folderChanges(folder: string, files: Files): FolderChanges {
  return withDiskErrors(folder, () => compare(folder, files));
}

export function updateFolder(folder: string, files: Files): FolderChanges {
  return withDiskErrors(folder, () => {
    const isNew = !existsSync(folder);
    const changes = compare(folder, files);
    mkdirSync(folder, { recursive: true });
    // Listed before they are written, so that the next run can clean up after one that was cut short.
    saveFileList(folder, [...files.keys(), ...changes.obsolete]);
    removeFiles(folder, changes.obsolete);
    const isThere = (path: string): boolean => lstatSync(join(folder, path), { throwIfNoEntry: false }) !== undefined;
    const present = new Set(isNew ? [] : changes.outdated.filter(isThere));
    const missing = changes.outdated.filter((path) => !present.has(path));
    createFiles(folder, files, missing);
    for (const path of present) replaceOwnFile(join(folder, path), files.get(path)!);
    if (changes.obsolete.length > 0) saveFileList(folder, files.keys());
    return changes;
  });
}

/** Deletes what we wrote into a folder of `parent`, and then each of the two that is empty. */
export function removeGenerated(parent: string, name: string): void {
  const folder = join(parent, name);
  withDiskErrors(folder, () => {
    const ours = readFileList(folder) ?? [];
    checkFolders(folder, ours);
    removeFiles(folder, ours);
    removeFiles(dirname(parent), [posix.join(basename(parent), name, FILE_LIST)]);
  });
}
