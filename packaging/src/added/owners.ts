// The folders that packages are added to, and which of them a project depends on. Every update loads this.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { LANGUAGES, type Language } from "@purlin/codegen/languages";
import { Field, findProjectFile, loadProject, readPackages, readRuntime, SettingsFile } from "@purlin/project";
import type { Project, ProjectPackage, ProjectRuntime } from "@purlin/project";
import { UserError } from "../error-codes.js";
import { looksLikePath } from "../packages/paths.js";

/** A project, a provider's or component's folder, or any other npm package, such as a workspace's root. */
export interface Owner {
  readonly dir: string;
  /** The file that records its packages, and the keys that lead to them there. */
  readonly file: string;
  readonly keys: readonly string[];
  readonly runtime: ProjectRuntime | undefined;
  readonly packages: ReadonlyMap<string, ProjectPackage>;
}

const PLUGIN_FILE = "PulumiPlugin.yaml";
const MANIFEST = "package.json";
const NODE: ProjectRuntime = { name: "nodejs", options: {} };

export function isNodeOwner({ runtime }: Pick<Owner, "runtime">): boolean {
  return runtime?.name === "nodejs" || runtime?.name === "purlin";
}

/** Nothing for a runtime that Purlin generates no SDKs for. */
export function sdkLanguageOf(owner: Pick<Owner, "runtime">): Language | undefined {
  if (isNodeOwner(owner)) return "nodejs";
  return (Object.keys(LANGUAGES) as Language[]).find((language) => language === owner.runtime?.name);
}

export function projectOwner({ dir, file, runtime, packages }: Project): Owner {
  return { dir, file, keys: ["packages"], runtime, packages };
}

function pluginOwner(dir: string): Owner {
  const file = join(dir, PLUGIN_FILE);
  const top = new Field(SettingsFile.read(file), "plugin/invalid");
  const runtime = readRuntime(top.get("runtime"));
  return { dir, file, keys: ["packages"], runtime, packages: readPackages(top.get("packages")) };
}

function manifestOwner(dir: string): Owner {
  const file = join(dir, MANIFEST);
  const sources = new Field(SettingsFile.read(file), "package/invalid-setting").get("purlin").get("sources");
  return { dir, file, keys: ["purlin", "sources"], runtime: NODE, packages: readPackages(sources) };
}

function foldersFrom(start: string): string[] {
  return dirname(start) === start ? [start] : [start, ...foldersFrom(dirname(start))];
}

/** A package.json above a project may be anyone's, so it is parsed only if it can be meant for us. */
function manifestText(dir: string): string {
  try {
    return readFileSync(join(dir, MANIFEST), "utf8");
  } catch {
    return "";
  }
}

function sharedOwnerAt(dir: string): Owner[] {
  return /"purlin"\s*:\s*\{[^]*"sources"/.test(manifestText(dir)) ? [manifestOwner(dir)] : [];
}

/** The nearest project or plugin, or else the nearest npm package. */
export function findOwner(start: string): Owner {
  const folders = foldersFrom(resolve(start));
  const projectFile = findProjectFile(start);
  for (const dir of folders) {
    if (projectFile && dirname(projectFile) === dir) return projectOwner(loadProject(projectFile));
    if (existsSync(join(dir, PLUGIN_FILE))) return pluginOwner(dir);
  }
  const nearest = folders.find((dir) => existsSync(join(dir, MANIFEST)));
  if (nearest) return manifestOwner(nearest);
  throw new UserError(`There is no Pulumi.yaml, ${PLUGIN_FILE} or ${MANIFEST} in ${folders[0]} or above it.`, {
    code: "package/no-owner",
    fix: "Go to the folder of a project, a component or a provider, or make one with `purlin new`.",
  });
}

/** The root of the npm, Yarn or pnpm workspace that a folder is in. */
export function workspaceOwner(start: string): Owner {
  const isRoot = (dir: string): boolean => {
    return /"workspaces"\s*:/.test(manifestText(dir)) || existsSync(join(dir, "pnpm-workspace.yaml"));
  };
  const root = foldersFrom(resolve(start)).find(isRoot);
  if (root) return manifestOwner(root);
  throw new UserError(`${resolve(start)} is not in a workspace.`, {
    code: "package/no-workspace",
    fix: 'A workspace\'s root has "workspaces" in its package.json, or a pnpm-workspace.yaml.',
  });
}

/** The package whose dependencies a project with no package.json runs on. One of its own would hide that one. */
export function enclosingOwner({ dir }: Owner): Owner | undefined {
  const nearest = foldersFrom(dir).find((folder) => existsSync(join(folder, MANIFEST)));
  if (nearest === undefined || nearest === dir) return undefined;
  const manifest = new Field(SettingsFile.read(join(nearest, MANIFEST)), "package/invalid-setting");
  const listed = ["dependencies", "devDependencies"].flatMap((section) => Object.keys(manifest.get(section).map()));
  return listed.includes("purlin") || listed.includes("@pulumi/pulumi") ? manifestOwner(nearest) : undefined;
}

/** Those at or above a folder whose SDKs its code can import, nearest first. */
export function sharedOwners({ dir, file }: Pick<Owner, "dir" | "file">): Owner[] {
  return foldersFrom(dir)
    .flatMap(sharedOwnerAt)
    .filter((owner) => owner.file !== file);
}

function ownersInside(dir: string): Owner[] {
  return [...(existsSync(join(dir, PLUGIN_FILE)) ? [pluginOwner(dir)] : []), ...sharedOwners({ dir, file: "" })];
}

/** Workspace members that it depends on may have added packages too. */
function linkedFolders({ dir }: Owner): string[] {
  const names = Array.from(manifestText(dir).matchAll(/"((?:@[\w.~-]+\/)?[\w.~-]+)"\s*:\s*"/g), (match) => match[1]!);
  const places = foldersFrom(dir).filter((folder) => existsSync(join(folder, "node_modules")));
  return names.flatMap((name) => {
    const link = places.map((folder) => join(folder, "node_modules", name)).find(existsSync);
    const folder = link && realpathSync(link);
    return folder && !folder.split(sep).includes("node_modules") && existsSync(join(folder, "sdks")) ? [folder] : [];
  });
}

/** The owner, what it shares with its workspace, and the components that it runs from their source. */
export function ownersBehind(first: Owner): Owner[] {
  const byFile = new Map([first, ...sharedOwners(first)].map((owner) => [owner.file, owner]));
  // The map grows while it is walked.
  for (const owner of byFile.values()) {
    const paths = [...owner.packages.values()].filter(({ source }) => looksLikePath(source));
    const folders = [...paths.map(({ source }) => resolve(owner.dir, source)), ...linkedFolders(owner)];
    for (const found of folders.flatMap(ownersInside)) if (!byFile.has(found.file)) byFile.set(found.file, found);
  }
  return [...byFile.values()];
}
