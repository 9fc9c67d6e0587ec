// What a provider's folder says of it, read without the compiler.
import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { PackageSpec } from "@purlin/schema";
import { readJsonObject } from "@purlin/support/files";
import { UserError } from "../error-codes.js";

type Ranges = Readonly<Record<string, string>>;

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
  readonly private?: boolean;
  readonly publishConfig?: {
    readonly registry?: string;
    readonly tag?: string;
    readonly access?: "public" | "restricted";
  };
  readonly pulumi?: { readonly name?: string };
}

/** The `pluginDownloadURL` of a provider inside an npm package. It keeps an unrelated namesake from being fetched. */
export const NPM_SCHEME = "npm://";
const SCHEMA_FILE = "schema.json";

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

/** The parts of a schema that come from `package.json`. */
export function headerOf(folder: string): PackageSpec {
  const manifest = manifestOf(folder);
  const { version = "0.0.0", description, license, homepage, keywords, repository } = manifest;
  const name = packageName(folder, manifest);
  const npmName = manifest.name ?? name;
  return {
    name,
    version,
    description,
    license,
    homepage,
    keywords,
    repository: typeof repository === "object" ? repository.url : repository,
    pluginDownloadURL: NPM_SCHEME + npmName,
    language: { nodejs: { packageName: npmName, respectSchemaVersion: true } },
  };
}
