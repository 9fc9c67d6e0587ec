import { existsSync, readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";

export const root: string = dirname(__dirname);

/** The workspaces that hold product code. */
export const workspaces: readonly string[] = readdirSync(root).filter((name) => existsSync(join(root, name, "src")));

/** Every file below a folder, as paths relative to it. */
export function filesUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

export function isTestFile(path: string): boolean {
  return /\.test\.ts$|(^|[\\/])(test-support|fixtures|__snapshots__)[\\/]/.test(path);
}

/** The scripts named `WORKSPACE/scripts/PREFIX*.ts`. */
export function workspaceScripts(prefix: string): string[] {
  return workspaces.flatMap((workspace) => {
    const folder = join(root, workspace, "scripts");
    const names = filesUnder(folder).filter((name) => name.startsWith(prefix) && name.endsWith(".ts"));
    return names.map((name) => join(folder, name));
  });
}
