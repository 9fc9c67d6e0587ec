// The list of the files that we wrote into a folder, by which they are told from the user's own.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";

export const FILE_LIST = ".purlin-files.json";
const FORMAT_VERSION = 1;
/** A segment that is empty, "." or "..", or a character that some system reads as a separator, a drive or an end. */
const UNSAFE_IN_PATH = /(^|\/)\.{0,2}(\/|$)|[\\:\0]/;

/** Relative, with forward slashes, and never leaving its folder. */
export function isInnerPath(path: unknown): path is string {
  return typeof path === "string" && !UNSAFE_IN_PATH.test(path);
}

export function fileListText(paths: Iterable<string>): string {
  return `${JSON.stringify({ version: FORMAT_VERSION, files: [...paths].sort() }, undefined, 2)}\n`;
}

function parse(text: string): { version?: unknown; files?: unknown } | undefined {
  try {
    return JSON.parse(text) as object;
  } catch {
    return undefined;
  }
}

export function readFileList(folder: string): string[] | undefined {
  const file = join(folder, FILE_LIST);
  let text: string;
  try {
    text = readFileSync(file, "utf8");
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
  const { version, files } = parse(text) ?? {};
  if (version === FORMAT_VERSION && Array.isArray(files) && files.every(isInnerPath)) return files;
  const isNewer = typeof version === "number" && version > FORMAT_VERSION;
  throw new UserError(`The list of generated files is ${isNewer ? "from a newer Purlin" : "damaged"}.`, {
    code: "package/unreadable-file-list",
    at: { file },
    fix: isNewer ? "Upgrade Purlin." : "Move your own files out of the folder, delete it, and generate again.",
  });
}
