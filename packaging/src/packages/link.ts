import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";

/** Makes `target` the package `npmName` of the project in `dir`, as npm does for a `file:` dependency. */
export function linkPackage(dir: string, npmName: string, target: string): void {
  const link = join(dir, "node_modules", npmName);
  if (existsSync(link) && realpathSync(link) === realpathSync(target)) return;
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { recursive: true, force: true });
  // A relative link survives moving the project. Windows has only absolute ones without special rights.
  const fromLink = relative(realpathSync(dirname(link)), realpathSync(target));
  symlinkSync(process.platform === "win32" ? target : fromLink, link, "junction");
}

/** The folder of a package that code in `dir` can load. */
export function findInstalled(dir: string, npmName: string): string | undefined {
  const folder = join(dir, "node_modules", npmName);
  if (existsSync(folder)) return folder;
  return dirname(dir) === dir ? undefined : findInstalled(dirname(dir), npmName);
}
