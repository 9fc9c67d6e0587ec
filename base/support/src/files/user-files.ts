// Files that a user names in a flag or an option.
import fs from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { UserError } from "../error-codes.js";
import { backUpFile } from "./backup.js";
import { readIfPresent } from "./disk.js";
import { replaceFileFromStream } from "./replace.js";
import { isReplaceable } from "./target.js";

export interface UserFolder {
  readonly cwd: string;
  readonly notice?: (message: string) => void;
}

export interface OutputKind {
  /** Whether a file that starts with this text is only an earlier output of the same kind, and no work of the user's. */
  isEarlierOutput(start: string): boolean;
  readonly private?: boolean;
}

const SAMPLE_BYTES = 4 * 2 ** 20;

function unusable(problem: string, file: string): UserError {
  return new UserError(problem, { code: "file/unusable", at: { file }, fix: "Check the path." });
}

export function readUserFile(cwd: string, file: string, megabytes: number): Buffer {
  const bytes = readIfPresent(resolve(cwd, file), megabytes);
  if (!bytes) throw unusable("The file cannot be read: there is no such file or folder.", file);
  return bytes;
}

/** Call it before a run, so that a mistake in the path costs nothing. */
export function checkOutputPath(cwd: string, file: string): void {
  const path = resolve(cwd, file);
  if (!fs.existsSync(`${dirname(path)}/`)) throw unusable("The file cannot be written: there is no such folder.", file);
  if (fs.existsSync(`${path}/`)) throw unusable("The file cannot be written: it is a folder.", file);
}

async function startOf(path: string): Promise<string> {
  const { text } = await import("node:stream/consumers");
  return text(fs.createReadStream(path, { end: SAMPLE_BYTES }));
}

async function holdsUsersWork(path: string, kind: OutputKind): Promise<boolean> {
  if (!fs.existsSync(path) || !isReplaceable(path)) return false;
  // What cannot be read cannot be copied either, and the copy then says why.
  const start = await startOf(path).catch(() => undefined);
  return start === undefined || (start.trim() !== "" && !kind.isEarlierOutput(start));
}

/** Runs `write` on the file's path. Anything but an earlier output that the file held is kept beside it. */
export async function overUserFile<Result>(
  { cwd, notice }: UserFolder,
  file: string,
  kind: OutputKind,
  write: (path: string) => Result | Promise<Result>,
): Promise<Result> {
  checkOutputPath(cwd, file);
  const path = resolve(cwd, file);
  const backup = (await holdsUsersWork(path, kind)) ? backUpFile(path) : undefined;
  try {
    const result = await write(path);
    if (backup) notice?.(`What ${file} held is now in ${relative(cwd, backup)}.`);
    return result;
  } catch (error) {
    if (backup && readIfPresent(path)?.equals(fs.readFileSync(backup))) fs.rmSync(backup);
    throw error;
  }
}

/** Writes a command's output, whole or not at all. */
export function writeUserFile(
  folder: UserFolder,
  file: string,
  content: string | Iterable<string | Uint8Array>,
  kind: OutputKind,
): Promise<void> {
  const chunks = typeof content === "string" ? [content] : content;
  const options = { private: kind.private, orInPlace: true };
  return overUserFile(folder, file, kind, (path) => replaceFileFromStream(path, chunks, options));
}
