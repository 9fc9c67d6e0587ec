import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

/** The folder itself, then each one above it. */
export function ancestors(folder: string): string[] {
  const folders = [folder];
  for (let current = folder; dirname(current) !== current; current = dirname(current)) folders.push(dirname(current));
  return folders;
}

/** The top folder of the git repository that holds this one. */
export function repositoryRoot(folder: string): string | undefined {
  return ancestors(folder).find((each) => existsSync(join(each, ".git")));
}

/** As files that are shared between machines spell it: with forward slashes. */
export function portableRelative(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/");
}
