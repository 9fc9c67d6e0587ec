// `package add`, and making a project's added packages again on a new clone.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { findProject, SettingsFile, type Project } from "@purlin/project";
import { UserError } from "../error-codes.js";
import { buildPackage, type BuildRequest } from "./build.js";
import { FILE_LIST } from "./file-list.js";
import { findInstalled, linkPackage } from "./link.js";
import { loadWithSecretFields, type LoadedPackage } from "./load.js";
import { updateFolder } from "./output-folder.js";
import { looksLikePath, recordedPath } from "./paths.js";
import { ProjectManifest } from "./project-manifest.js";
import type { SchemaRequest } from "./source.js";

export interface AddedPackage {
  readonly name: string;
  readonly npmName: string;
  readonly version: string | undefined;
  /** From the project's folder. */
  readonly folder: string;
  /** What the package depends on and the project has not installed. */
  readonly missing: readonly string[];
}

function isNodeProject({ runtime }: Project): boolean {
  return runtime?.name === "nodejs" || runtime?.name === "purlin";
}

async function writeAndLink(name: string, loaded: LoadedPackage, request: BuildRequest): Promise<AddedPackage> {
  const { npmName, files, dependencies } = await buildPackage(loaded, request, "add");
  const folder = `sdks/${name}`;
  updateFolder(join(request.dir, folder), files);
  linkPackage(request.dir, npmName, join(request.dir, folder));
  const missing = dependencies.filter((dependency) => !findInstalled(request.dir, dependency));
  return { name, npmName, version: loaded.version, folder, missing };
}

/** Pulumi's short form where it is enough. A plugin given with no version is pinned to the one that answered. */
function projectEntry({ found: { record }, model }: LoadedPackage): unknown {
  const { source, parameters } = record;
  const answered = parameters?.length ? model.spec.parameterization?.baseProvider.version : model.version;
  const version = record.version ?? (looksLikePath(source) ? undefined : answered);
  if (parameters?.length) return { source, ...(version && { version }), parameters: [...parameters] };
  return version ? `${source}@${version}` : source;
}

/** The user's paths start at the current folder, and recorded ones at the project's. */
function fromProject(project: Project, dir: string, word: string): string {
  const isPath = existsSync(resolve(dir, word)) && (looksLikePath(word) || word.includes("."));
  return isPath && resolve(dir) !== project.dir ? recordedPath(project.dir, resolve(dir, word)) : word;
}

/** Generates into `sdks/NAME`, links that into `node_modules`, and records it in Pulumi.yaml and package.json. */
export async function addPackage(given: BuildRequest): Promise<AddedPackage> {
  const project = findProject(given.dir);
  if (!isNodeProject(project)) {
    throw new UserError(
      `Purlin generates SDKs for Node.js, but the project's runtime is ${project.runtime?.name ?? "not set"}.`,
      {
        code: "package/unsupported-runtime",
        at: { file: project.file },
        fix: "Use a published package for that language.",
      },
    );
  }
  const manifest = new ProjectManifest(project);
  const rebase = (word: string): string => fromProject(project, given.dir, word);
  const request: BuildRequest = {
    ...given,
    dir: project.dir,
    source: rebase(given.source),
    args: given.args.map(rebase),
    references: given.references?.map(rebase),
    overlay: given.overlay && recordedPath(project.dir, resolve(given.dir, given.overlay)),
    runtime: given.runtime ?? manifest.runtime,
  };
  const loaded = await loadWithSecretFields(request);
  const { name } = loaded.model;
  const projectFile = SettingsFile.read(project.file);
  projectFile.set(["packages", name], projectEntry(loaded));

  const added = await writeAndLink(name, loaded, request);
  const { version, only, format, overlay } = request;
  const references = loaded.references.length > 0 ? loaded.references : undefined;
  manifest.setDependency(added.npmName, `file:${added.folder}`);
  manifest.setOptions(name, { runtime: given.runtime, version, only, references, format, overlay });
  await manifest.save();
  await projectFile.save();
  return added;
}

/** Generates and links every package that the project records. An SDK that Pulumi made is left to the installer. */
export async function restorePackages(context: Pick<SchemaRequest, "dir" | "env" | "log">): Promise<AddedPackage[]> {
  const project = findProject(context.dir);
  if (project.packages.size === 0 || !isNodeProject(project)) return [];
  const manifest = new ProjectManifest(project);
  const restored: AddedPackage[] = [];
  for (const [name, { source, version, parameters, pluginDownloadURL, at }] of project.packages) {
    if (!/^[a-zA-Z][\w-]*$/.test(name)) {
      const fix = 'Use letters, digits, "-" and "_".';
      throw new UserError(`"${name}" is not a valid package name.`, { code: "package/invalid-name", at, fix });
    }
    const folder = join(project.dir, "sdks", name);
    if (existsSync(join(folder, "package.json")) && !existsSync(join(folder, FILE_LIST))) continue;
    const request: BuildRequest = {
      ...context,
      dir: project.dir,
      source: version && !looksLikePath(source) ? `${source}@${version}` : source,
      args: parameters,
      downloadUrl: pluginDownloadURL,
      restoring: true,
      runtime: manifest.runtime,
      ...manifest.optionsOf(name),
    };
    restored.push(await writeAndLink(name, await loadWithSecretFields(request), request));
  }
  return restored;
}
