// What a provider's folder says of it, read without the compiler.
import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { PackageSpec } from "@purlin/schema";
import { readJsonObject } from "@purlin/support/files";
import { UserError } from "../error-codes.js";

type Ranges = Readonly<Record<string, string>>;

interface NamedRelease {
  readonly name?: string;
  readonly version?: string;
}

export interface ProviderManifest {
  readonly name?: string;
  readonly version?: string;
  readonly description?: string;
  readonly license?: string;
  readonly homepage?: string;
  readonly repository?: string | { readonly url?: string };
  readonly keywords?: string[];
  readonly type?: string;
  readonly main?: string;
  readonly files?: readonly string[];
  readonly dependencies?: Ranges;
  readonly optionalDependencies?: Ranges;
  readonly peerDependencies?: Ranges;
  readonly peerDependenciesMeta?: Readonly<Record<string, object>>;
  readonly devDependencies?: Ranges;
  readonly bin?: string | Ranges;
  readonly private?: boolean;
  /** Any of npm's settings. */
  readonly publishConfig?: Readonly<Record<string, unknown>>;
  readonly pulumi?: NamedRelease & {
    readonly resource?: boolean;
    /** Where the plugin's archives are downloaded from. */
    readonly server?: string;
    readonly parameterization?: NamedRelease;
    readonly extensionParameterization?: NamedRelease;
  };
}

/** The `pluginDownloadURL` of a provider inside an npm package. It keeps an unrelated namesake from being fetched. */
export const NPM_SCHEME = "npm://";
const SCHEMA_FILE = "schema.json";
const LANGUAGES = ["csharp", "go", "java", "nodejs", "python"];

const ENTRIES = ["index.ts", "index.mts", "index.cts", "index.js", "index.mjs", "index.cjs"];

function readIfPresent(file: string): object | undefined {
  return existsSync(file) ? readJsonObject(file, "provider/bad-json") : undefined;
}

export function manifestOf(folder: string): ProviderManifest {
  const file = join(folder, "package.json");
  const fields = Object.entries(readIfPresent(file) ?? {}).filter(([, value]) => value !== null);
  const manifest: Record<string, unknown> = Object.fromEntries(fields);
  const misfit = ["name", "version", "main"].find((key) => !["string", "undefined"].includes(typeof manifest[key]));
  if (misfit) throw new UserError(`"${misfit}" must be a string.`, { code: "provider/bad-manifest", at: { file } });
  const { files = [] } = manifest;
  if (!Array.isArray(files) || files.some((pattern) => typeof pattern !== "string")) {
    throw new UserError('"files" must be a list of paths and patterns.', {
      code: "provider/bad-manifest",
      at: { file },
    });
  }
  return manifest;
}

/** A `schema.json` in the folder takes the place of inference. */
export function writtenSchema(folder: string): PackageSpec | undefined {
  return readIfPresent(join(folder, SCHEMA_FILE)) as PackageSpec | undefined;
}

/** `main` of `package.json`, or else `index`. TypeScript is preferred to the JavaScript made from it. */
export function entryOf(folder: string): string {
  const { main } = manifestOf(folder);
  const named = main ? [main.replace(/\.([cm]?)js$/, ".$1ts"), `${main}.ts`, ...ENTRIES.slice(0, 1), main] : [];
  const candidates = [...named, ...ENTRIES].map((name) => resolve(folder, name));
  const entry = candidates.find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  if (entry) return entry;
  throw new UserError(`The provider in ${folder} has no ${main ?? "index.ts"}.`, {
    code: "provider/no-entry",
    fix: 'Add it, or name the entry file as "main" in package.json.',
  });
}

function packageName(folder: string, manifest: ProviderManifest): string {
  const name = manifest.pulumi?.name ?? (manifest.name ?? basename(folder)).replace(/^@[^/]+\//, "");
  if (/^[a-zA-Z][\w-]*$/.test(name) && name !== "pulumi") return name;
  throw new UserError(`"${name}" cannot be the name of a provider.`, {
    code: "provider/bad-name",
    at: { file: join(folder, "package.json") },
    fix: 'Set "pulumi": { "name": "..." } there to a letter followed by letters, digits and dashes.',
  });
}

/** Pulumi's generators give an SDK the schema's version only where this is set for its language. */
export function pinningVersion(given: PackageSpec["language"] = {}): PackageSpec["language"] {
  const options = given as Record<string, object | undefined>;
  const pinned = LANGUAGES.map((language) => [language, { respectSchemaVersion: true, ...options[language] }]);
  return { ...given, ...Object.fromEntries(pinned) };
}

/** Adds to a schema the parts that come from `package.json`. Release tools stamp the version there, so that one counts. */
export function withHeader(folder: string, given: Partial<PackageSpec> = {}): PackageSpec {
  const manifest = manifestOf(folder);
  const { description, license, homepage, keywords, repository } = manifest;
  const name = given.name ?? packageName(folder, manifest);
  const npmName = given.language?.nodejs?.packageName ?? manifest.name ?? name;
  const language = pinningVersion(given.language);
  return {
    name,
    description,
    license,
    homepage,
    keywords,
    repository: typeof repository === "object" ? repository.url : repository,
    ...given,
    version: manifest.version ?? given.version ?? "0.0.0",
    pluginDownloadURL: given.pluginDownloadURL || manifest.pulumi?.server || NPM_SCHEME + npmName,
    language: { ...language, nodejs: { ...language?.nodejs, packageName: npmName } },
  };
}
