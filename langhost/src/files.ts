import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, type Dirent } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { ancestors, decodeText } from "@purlin/support";

function kindAt(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "folder" : "file");
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => kindAt(path) === "file";
export const isFolder = (path: string): boolean => kindAt(path) === "folder";

export function readText(file: string): string {
  return decodeText(readFileSync(file), file).text;
}

/** Empty for a folder that is missing or cannot be read. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

export const isInNodeModules = (path: string): boolean => path.includes(`${sep}node_modules${sep}`);

export function digest(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

function toolFolderIn(folder: string): string | undefined {
  if (isFile(join(folder, ".pnp.cjs"))) return join(folder, ".yarn");
  return isFolder(join(folder, "node_modules")) ? join(folder, "node_modules") : undefined;
}

/** Beside the installed packages, where version control ignores it. */
export function cacheFolder(programDir: string): string | undefined {
  const home = ancestors(programDir).map(toolFolderIn).find(Boolean);
  return home && join(home, ".cache", "purlin");
}
