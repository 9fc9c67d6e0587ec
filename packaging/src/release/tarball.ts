// Writes tarballs. The same files always give the same bytes, so that a publish that was cut short can go on.
import { constants, copyFileSync, mkdirSync, mkdtempSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { create } from "tar";
import { createFiles } from "../packages/output-folder.js";
import type { PackageFiles } from "../packages/source.js";

export interface Contents {
  readonly files: PackageFiles;
  /** Files that are too large to hold in memory, by their path in the tarball. */
  readonly onDisk?: ReadonlyMap<string, string>;
  /** Paths of `onDisk` that must be executable, whatever the disk says. */
  readonly executables?: readonly string[];
}

export interface Tarball {
  readonly file: string;
  /** In bytes, as are the sizes of its files. */
  readonly size: number;
  readonly files: ReadonlyMap<string, number>;
}

/** The date that npm gives every file. */
const FIXED_DATE = new Date("1985-10-26T08:15:00Z");
const OWNER_EXECUTE = 0o100;

/** `top` is the folder that every path starts with: `package` for npm, and `.` for a plugin archive. */
export async function writeTarball(
  file: string,
  top: string,
  { files, onDisk = new Map(), executables = [] }: Contents,
): Promise<Tarball> {
  const staging = mkdtempSync(`${file}-`);
  const folder = join(staging, top);
  mkdirSync(folder, { recursive: true });
  createFiles(folder, files);
  for (const [path, source] of onDisk) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    copyFileSync(source, join(folder, path), constants.COPYFILE_FICLONE);
  }
  const paths = [...new Set([...files.keys(), ...onDisk.keys()])].sort();
  await create(
    {
      file,
      cwd: staging,
      gzip: true,
      portable: true,
      mtime: FIXED_DATE,
      onWriteEntry(entry) {
        const path = entry.path.replace(`${top}/`, "");
        const isExecutable =
          files.get(path)?.executable || executables.includes(path) || entry.stat!.mode & OWNER_EXECUTE;
        entry.stat!.mode = (entry.stat!.mode & ~0o777) | (isExecutable ? 0o755 : 0o644);
      },
    },
    // The library reads a path that starts with "@" as another archive.
    paths.map((path) => (top === "." && !path.startsWith("@") ? path : `${top}/${path}`)),
  );
  return {
    file,
    size: statSync(file).size,
    files: new Map(paths.map((path) => [path, statSync(join(folder, path)).size])),
  };
}
