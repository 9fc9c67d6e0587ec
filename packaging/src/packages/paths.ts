import { statSync, type Stats } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { portableRelative } from "@purlin/support";

/** A path as a project's files record it: from `dir`, with forward slashes, and starting with a dot. */
export function recordedPath(dir: string, path: string): string {
  const fromDir = portableRelative(dir, resolve(dir, path));
  return fromDir.startsWith("../") || isAbsolute(fromDir) ? fromDir : `./${fromDir}`;
}

export function looksLikePath(source: string): boolean {
  return /^\.{1,2}$|[/\\]/.test(source);
}

/** Nothing for a path that cannot be looked at, for whatever reason. Whoever opens it will say why. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
