import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";

export const root: string = dirname(__dirname);

export interface PnpmWorkspace {
  /** Such as `@purlin/engine`. */
  readonly name: string;
  /** From the root, with forward slashes. */
  readonly folder: string;
  /** The only ways in: the file of each subpath. */
  readonly exports?: Readonly<Record<string, string>>;
  /** The only workspaces that it may import. */
  readonly dependencies?: Readonly<Record<string, string>>;
}

function workspacesIn(group: string): PnpmWorkspace[] {
  return readdirSync(join(root, group)).flatMap((name) => {
    const folder = posix.join(group, name);
    const manifest = join(root, folder, "package.json");
    if (folder === "test" || !existsSync(manifest)) return [];
    return [{ ...(JSON.parse(readFileSync(manifest, "utf8")) as PnpmWorkspace), folder }];
  });
}

/** The workspaces that hold product code. */
export const workspaces: readonly PnpmWorkspace[] = ["base", ".", "deploy"].flatMap(workspacesIn);

/** The file that a specifier such as `@purlin/state/snapshot` names, from the root, if its workspace exports it. */
export function exportedFile(specifier: string): string | undefined {
  const [, name, subpath] = /^(@purlin\/[\w-]+)(.*)$/.exec(specifier) ?? [];
  const workspace = workspaces.find((candidate) => candidate.name === name);
  const file = workspace?.exports?.[`.${subpath}`];
  return workspace && file && posix.join(workspace.folder, file);
}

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
    const folder = join(root, workspace.folder, "scripts");
    const names = filesUnder(folder).filter((name) => name.startsWith(prefix) && name.endsWith(".ts"));
    return names.map((name) => join(folder, name));
  });
}
