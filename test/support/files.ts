import { cpSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const repoRoot = resolve(__dirname, "../..");

const scratchFolders: string[] = [];

/** A new empty folder, which `removeScratch` deletes after the test file. */
export function scratch(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "purlin-test-")));
  scratchFolders.push(folder);
  return folder;
}

export function removeScratch(): void {
  for (const folder of scratchFolders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Writes files by relative path. Those that start with `#!` are executable. */
export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: content.slice(0, 2).toString() === "#!" ? 0o755 : 0o644 });
  }
}

/** Makes `target` the package `name` of the project in `folder`. */
export function linkPackage(folder: string, name: string, target: string): void {
  const link = join(folder, "node_modules", name);
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(target, link, "junction");
}

/** Puts a copy in its place, as a build does. */
export function replaceFolder(folder: string): void {
  cpSync(folder, `${folder}.new`, { recursive: true });
  rmSync(folder, { recursive: true });
  renameSync(`${folder}.new`, folder);
}
