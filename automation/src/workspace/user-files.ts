// Files that a user names in a flag or an option.
import fs from "node:fs";
import { resolve } from "node:path";
import { errorCode, messageOf, UserError } from "@purlin/support";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

function fileError(verb: "read" | "written", file: string, cause: unknown): UserError {
  const reason = REASONS[errorCode(cause) ?? ""] ?? messageOf(cause);
  return new UserError(`The file cannot be ${verb}: ${reason}.`, {
    code: "file/unusable",
    at: { file },
    fix: "Check the path.",
    cause,
  });
}

export function readUserFile(cwd: string, file: string): Promise<Buffer> {
  return fs.promises
    .readFile(resolve(cwd, file))
    .catch((error: unknown) => Promise.reject(fileError("read", file, error)));
}

/** `mode` applies to a new file. */
export function writeUserFile(cwd: string, file: string, content: string, mode?: number): Promise<void> {
  const writing = fs.promises.writeFile(resolve(cwd, file), content, { mode });
  return writing.catch((error: unknown) => Promise.reject(fileError("written", file, error)));
}
