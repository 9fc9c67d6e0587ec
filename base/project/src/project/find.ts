import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** In the order that Pulumi prefers them. */
export const SETTINGS_EXTENSIONS = [".json", ".yaml", ".yml"] as const;

export function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    // A folder above the project that cannot be searched holds no project of ours.
    return false;
  }
}

/** The project file in this folder or the nearest one above it. */
export function findProjectFile(start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const file = SETTINGS_EXTENSIONS.map((extension) => join(folder, `Pulumi${extension}`)).find(isFile);
    if (file || dirname(folder) === folder) return file;
  }
}
