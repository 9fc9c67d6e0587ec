import { existsSync } from "node:fs";
import { readIfPresent } from "./disk.js";
import { replaceFile } from "./replace.js";

/**
 * Copies a file, if there is one, to a private `FILE.bak` or the next such name that is free. Gives the copy's path.
 * A second run of an interrupted command finds its copy made.
 */
export function backUpFile(file: string): string | undefined {
  const bytes = readIfPresent(file);
  if (!bytes) return undefined;
  let backup = `${file}.bak`;
  while (existsSync(backup) && !readIfPresent(backup)?.equals(bytes)) backup += ".bak";
  replaceFile(backup, bytes, { private: true });
  return backup;
}
