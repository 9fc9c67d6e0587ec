// From a loaded schema to the files of its package, in memory.
import {
  foreignMembers,
  LANGUAGES,
  selectModules,
  type Language,
  type PublicNames,
  type Runtime,
  type Target,
} from "@purlin/codegen";
import type { PackageModel } from "@purlin/schema";
import { UserError } from "../error-codes.js";
import { formatCode } from "./format-code.js";
import type { LoadedPackage, PackageRequest } from "./load.js";
import { manifestText, mergeManifests, type PackageManifest, type Ranges } from "./package-manifest.js";
import type { PackageFile, PackageFiles } from "./source.js";

export interface BuildRequest extends PackageRequest {
  readonly runtime?: Runtime;
  /** Runs prettier over the code. */
  readonly format?: boolean;
  /** A folder of hand-written TypeScript to compile into the package. */
  readonly overlay?: string;
}

export interface BuiltPackage {
  readonly npmName: string;
  readonly files: PackageFiles;
  readonly manifest: PackageManifest;
  readonly dependencies: readonly string[];
}

export interface BuiltSdk {
  readonly packageName: string;
  readonly files: PackageFiles;
  /** On npm packages. */
  readonly dependencies: Ranges;
}

type Purpose = "add" | "gen-sdk" | "publish";

export function refuseNodeFlags(request: BuildRequest): void {
  const flag = (["runtime", "format", "overlay"] as const).find((name) => request[name]);
  if (!flag) return;
  const fix = "Leave it out.";
  throw new UserError(`--${flag} is for Node.js packages only.`, { code: "package/unexpected-argument", fix });
}

function selected({ model, found }: LoadedPackage, { only = [] }: BuildRequest, names: PublicNames): PackageModel {
  return only.length > 0 && !found.trimmed ? selectModules(model, only, names) : model;
}

function asFiles(texts: Map<string, string>): Map<string, PackageFile> {
  return new Map(Array.from(texts, ([path, content]) => [path, { content }]));
}

async function formatFiles(texts: Map<string, string>): Promise<void> {
  for (const [filepath, text] of texts) {
    if (/\.(js|ts)$/.test(filepath)) texts.set(filepath, await formatCode(text));
  }
}

function addUsage(files: Map<string, PackageFile>, usage: string): void {
  const readme = String(files.get("README.md")?.content ?? "").trimEnd();
  files.set("README.md", { content: `${readme}\n\n${usage}` });
}

/** The Node.js package, with all that it carries. */
export async function buildPackage(
  loaded: LoadedPackage,
  request: BuildRequest,
  purpose: Purpose,
): Promise<BuiltPackage> {
  const { version, found } = loaded;
  const { runtime, format, overlay } = request;
  const target = await LANGUAGES.nodejs();
  const names = target.names(loaded.model);
  const texts = target.generate(selected(loaded, request, names), { runtime, version });
  if (format) await formatFiles(texts);
  const extras = (await found.extras?.(purpose)) ?? {};
  let manifest = mergeManifests(JSON.parse(texts.get("package.json")!) as PackageManifest, extras.manifest);

  const files = asFiles(texts);
  if (overlay !== undefined) {
    const compiled = await (await import("../overlays/index.js")).compileOverlay(overlay, files, manifest, request);
    for (const [path, file] of compiled.files ?? []) files.set(path, file);
    manifest = mergeManifests(manifest, compiled.manifest);
  }
  for (const [path, file] of extras.files ?? []) files.set(path, file);
  if (extras.usage) addUsage(files, extras.usage);
  files.set("package.json", { content: manifestText(manifest) });
  return { npmName: names.packageName, files, manifest, dependencies: Object.keys(manifest.dependencies ?? {}) };
}

/** Go cannot name a type without the schema that tells its import path and its forms. */
function warnOfUntyped(model: PackageModel, { log }: BuildRequest): void {
  const unknown = new Set(foreignMembers(model).flatMap((member) => (member.definition ? [] : member.package)));
  for (const name of unknown)
    log(`In Go, what comes from the package ${name} has no type. Pass its schema with --reference.`);
}

export async function buildSdk(
  language: Language,
  loaded: LoadedPackage,
  request: BuildRequest,
  purpose: Purpose,
): Promise<BuiltSdk> {
  if (language === "nodejs") {
    const { npmName, files, manifest } = await buildPackage(loaded, request, purpose);
    return { packageName: npmName, files, dependencies: manifest.dependencies ?? {} };
  }
  const { model, version, found } = loaded;
  const target: Target = await LANGUAGES[language]();
  const names = target.names(model);
  const part = selected(loaded, request, names);
  const files = target.generatePacked?.(part, { version }) ?? asFiles(target.generate(part, { version }));
  // That pins the provider. The extras of any other source are files for npm.
  if (found.record.source === "terraform-provider") await found.extras?.(purpose);
  if (language === "go") warnOfUntyped(model, request);
  // An upgrade is compared with it, and so is a source that may have changed.
  if (purpose === "add") {
    files.set("schema.json", { content: `${JSON.stringify({ ...model.spec, version }, undefined, 2)}\n` });
  }
  return { packageName: names.packageName, files, dependencies: {} };
}
