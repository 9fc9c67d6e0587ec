// From a loaded schema to the files of its package, in memory.
import { selectModules, TARGETS, type Runtime } from "@purlin/codegen";
import { formatCode } from "./format-code.js";
import type { LoadedPackage, PackageRequest } from "./load.js";
import { manifestText, mergeManifests, type PackageManifest } from "./package-manifest.js";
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

async function formatFiles(texts: Map<string, string>): Promise<void> {
  for (const [filepath, text] of texts) {
    if (/\.(js|ts)$/.test(filepath)) texts.set(filepath, await formatCode(text));
  }
}

function addUsage(files: Map<string, PackageFile>, usage: string): void {
  const readme = String(files.get("README.md")?.content ?? "").trimEnd();
  files.set("README.md", { content: `${readme}\n\n${usage}` });
}

export async function buildPackage(
  { model: whole, version, found }: LoadedPackage,
  request: BuildRequest,
  purpose: "add" | "gen-sdk" | "publish",
): Promise<BuiltPackage> {
  const { runtime, only = [], format, overlay } = request;
  const target = await TARGETS.nodejs();
  const names = target.names(whole);
  const model = only.length > 0 && !found.trimmed ? selectModules(whole, only, names) : whole;
  const texts = target.generate(model, { runtime, version });
  if (format) await formatFiles(texts);
  const extras = (await found.extras?.(purpose)) ?? {};
  let manifest = mergeManifests(JSON.parse(texts.get("package.json")!) as PackageManifest, extras.manifest);

  const files = new Map<string, PackageFile>();
  for (const [path, content] of texts) files.set(path, { content });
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
