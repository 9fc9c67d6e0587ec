// From a loaded schema to the files of its package, in memory.
import { selectModules, TARGETS, type Runtime } from "@purlin/codegen";
import { formatCode } from "./format-code.js";
import type { LoadedPackage, PackageRequest } from "./load.js";
import type { PackageFile } from "./source.js";

export interface BuildRequest extends PackageRequest {
  readonly runtime?: Runtime;
  /** Runs prettier over the code. */
  readonly format?: boolean;
}

export interface BuiltPackage {
  readonly npmName: string;
  readonly files: ReadonlyMap<string, PackageFile>;
  readonly dependencies: readonly string[];
}

type Manifest = Record<string, unknown>;

function isRecord(value: unknown): value is Manifest {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function mergeManifests(base: Manifest, extra: Readonly<Manifest>): Manifest {
  const merged = Object.entries(extra).map(([key, value]) => {
    const old = base[key];
    return [key, isRecord(old) && isRecord(value) ? { ...old, ...value } : value];
  });
  return { ...base, ...(Object.fromEntries(merged) as Manifest) };
}

async function formatFiles(texts: Map<string, string>): Promise<void> {
  for (const [filepath, text] of texts) {
    if (/\.(js|ts)$/.test(filepath)) texts.set(filepath, await formatCode(text));
  }
}

export async function buildPackage(
  { model: whole, version, found }: LoadedPackage,
  { runtime, only = [], format }: BuildRequest,
  purpose: "add" | "gen-sdk" | "publish",
): Promise<BuiltPackage> {
  const target = await TARGETS.nodejs();
  const names = target.names(whole);
  const model = only.length > 0 && !found.trimmed ? selectModules(whole, only, names) : whole;
  const texts = target.generate(model, { runtime, version });
  if (format) await formatFiles(texts);
  const extras = (await found.extras?.(purpose)) ?? {};
  const manifest = mergeManifests(JSON.parse(texts.get("package.json")!) as Manifest, extras.manifest ?? {});
  texts.set("package.json", `${JSON.stringify(manifest, undefined, 2)}\n`);

  const files = new Map<string, PackageFile>();
  for (const [path, content] of texts) files.set(path, { content });
  for (const [path, file] of extras.files ?? []) files.set(path, file);
  return { npmName: names.packageName, files, dependencies: Object.keys(manifest.dependencies ?? {}) };
}
