import { posix, win32 } from "node:path";
import { messageOf } from "@purlin/support";
import { extract, type ReadEntry } from "tar";
import { UserError } from "../error-codes.js";

const MOST_BYTES = 16 * 1024 ** 3;
const MOST_ENTRIES = 500_000;
const ORDINARY_TYPES = new Set(["File", "OldFile", "ContiguousFile", "Directory", "SymbolicLink", "Link"]);

function leavesFolder(path: string, from: string = "."): boolean {
  const forward = path.replaceAll("\\", "/");
  return win32.parse(forward).root !== "" || posix.join(from, forward).split("/")[0] === "..";
}

function faultOf({ path, type, linkpath }: ReadEntry): string | undefined {
  const shown = JSON.stringify(path);
  if (leavesFolder(path)) return `the entry ${shown} lies outside the plugin's folder`;
  if (!ORDINARY_TYPES.has(type)) return `the entry ${shown} is not a file, a folder or a link`;
  const linkBase = type === "SymbolicLink" ? posix.dirname(path) : ".";
  if (linkpath && leavesFolder(linkpath, linkBase)) return `the link ${shown} points outside the plugin's folder`;
  return undefined;
}

/** Unpacks a `.tar.gz` into an empty folder. After a failure the folder may hold part of it. */
export async function unpackArchive(file: string, folder: string, label: string): Promise<void> {
  let fault: string | undefined;
  let bytes = 0;
  let entries = 0;
  const accept = (entry: ReadEntry): boolean => {
    bytes += entry.size;
    entries++;
    if (bytes > MOST_BYTES || entries > MOST_ENTRIES) fault ??= "it is past the limit of 16 GB or 500,000 entries";
    fault ??= faultOf(entry);
    // Set-user-ID bits and the like are dropped.
    if (entry.mode !== undefined) entry.mode &= 0o755;
    return fault === undefined;
  };
  try {
    // `tar` itself refuses to write through a link.
    const filter = (_: string, entry: unknown): boolean => accept(entry as ReadEntry);
    await extract({ file, cwd: folder, strict: true, preserveOwner: false, noMtime: true, filter });
  } catch (error) {
    fault ??= messageOf(error);
  }
  if (fault === undefined) return;
  throw new UserError(`The archive of the ${label} cannot be unpacked: ${fault}.`, {
    code: "plugin/bad-archive",
    fix: "Nothing was installed. Check that it is the plugin's .tar.gz file.",
  });
}
