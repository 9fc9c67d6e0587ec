// The files that make an SDK an npm package.
import { posix } from "node:path";
import { SYSTEM_MODULE, type PackageModel } from "@purlin/schema";
import { escapeControls } from "@purlin/support";
import { foreignMembers } from "../analysis/references.js";
import { parameterizationOf } from "../analysis/version.js";
import type { GeneratedFiles } from "../target.js";
import { foreignNpmName, npmName } from "./layout/foreign.js";
import type { PackageLayout } from "./layout/index.js";
import type { ModuleLayout } from "./layout/members.js";
import { RUNTIMES, type Runtime } from "./options.js";
import { readme } from "./readme.js";

type Ranges = Record<string, string>;

/** The first releases with every call that generated code makes. */
const PURLIN_RANGE = ">=0.1.0";
const PULUMI_RANGE = "^3.142.0";
const PARAMETERIZED_PULUMI_RANGE = "^3.238.0";

function foreignPackages(model: PackageModel): string[] {
  const names = foreignMembers(model).map((member) => foreignNpmName(member, model));
  return [...new Set(names)].map((name) => (name === SYSTEM_MODULE ? "purlin" : name)).sort();
}

/** The lowest version of a range such as ^3.142.0. A range of another form is the lowest of all. */
function floorOf(range: string): number[] {
  const [, major = 0, minor = 0, patch = 0] = /^(?:\^|~|>=)?\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(range) ?? [];
  return [major, minor, patch].map(Number);
}

/** The schema's own range of an SDK, unless it allows releases that are too old for the generated code. */
function sdkRange({ language: { nodejs } }: PackageModel, sdk: Runtime, needed: string): string {
  const own = nodejs.peerDependencies?.[sdk] ?? nodejs.dependencies?.[sdk] ?? "";
  const lowest = floorOf(needed);
  const difference = floorOf(own)
    .map((part, index) => part - lowest[index]!)
    .find((gap) => gap !== 0);
  return (difference ?? 0) >= 0 ? own : needed;
}

function withoutRuntimes(ranges: Ranges = {}): Ranges {
  return Object.fromEntries(Object.entries(ranges).filter(([name]) => !RUNTIMES.includes(name as Runtime)));
}

function orNothing<Value extends object>(record: Value): Value | undefined {
  return Object.keys(record).length > 0 ? record : undefined;
}

/**
 * Purlin is a peer, so that the project's own copy is used. It and the packages whose names were worked out from a
 * `$ref` are optional, so that no installer fetches something under a name that the schema's author never wrote.
 */
function dependencyFields(model: PackageModel, runtime: Runtime): object {
  const { nodejs } = model.language;
  const dependencies = withoutRuntimes(nodejs.dependencies);
  const peers = withoutRuntimes(nodejs.peerDependencies);
  const unlisted = foreignPackages(model).filter((name) => !(name in dependencies) && !(name in peers));
  const optional: Ranges = Object.fromEntries(unlisted.map((name) => [name, "*"]));
  if (runtime === "purlin") {
    optional.purlin = sdkRange(model, runtime, PURLIN_RANGE);
  } else {
    const home = nodejs.peerDependencies?.[runtime] ? peers : dependencies;
    home[runtime] = sdkRange(model, runtime, parameterizationOf(model) ? PARAMETERIZED_PULUMI_RANGE : PULUMI_RANGE);
  }
  const meta = Object.fromEntries(Object.keys(optional).map((name) => [name, { optional: true }]));
  return {
    dependencies: orNothing(dependencies),
    peerDependencies: orNothing({ ...peers, ...optional }),
    peerDependenciesMeta: orNothing(meta),
    resolutions: nodejs.resolutions,
  };
}

/** Tells the engine which plugin the package needs. */
function pluginField({ name, spec }: PackageModel, version: string | undefined): object {
  const key = spec.parameterization ? "parameterization" : "extensionParameterization";
  const server = spec.pluginDownloadURL || undefined;
  const given = spec[key];
  // With no version here, engines take the package's own, which a release tool may stamp later.
  if (!given) return { resource: true, name, server };
  const { name: baseName, version: baseVersion } = given.baseProvider;
  return {
    resource: true,
    name: baseName,
    version: baseVersion,
    server,
    [key]: { name, version, value: given.parameter },
  };
}

/** The condition is not `import`, which would have Purlin load the whole package as a native ES module. */
function configExports(path: string): [subpath: string, targets: object][] {
  const folder = posix.dirname(path);
  const targets = (file: string): object => ({
    types: `./${file}.d.ts`,
    require: `./${file}.js`,
    default: `./${file}.mjs`,
  });
  const ofFiles = [`${folder}/index`, path].flatMap((file) => {
    return [`./${file}`, `./${file}.js`].map((subpath): [string, object] => [subpath, targets(file)]);
  });
  return [[`./${folder}`, targets(`${folder}/index`)], ...ofFiles];
}

/** Every path of a published package works, and with no extension in ES modules too. */
function exportsField(layouts: readonly ModuleLayout[]): object {
  const modules = layouts.map(({ module }) => module);
  const withEnums = modules.filter(({ enums }) => enums.length > 0).map(({ folder }) => folder.split("/"));
  const enumFolders = withEnums.flatMap((segments) => {
    return segments.map((_, index) => ["types/enums", ...segments.slice(0, index + 1)].filter(Boolean).join("/"));
  });
  const folders = [...modules.slice(1).map(({ folder }) => folder), "types", ...enumFolders];
  if (withEnums.length > 0) folders.push("types/enums");
  return {
    ".": "./index.js",
    ...Object.fromEntries(folders.sort().map((folder) => [`./${folder}`, `./${folder}/index.js`])),
    ...Object.fromEntries(layouts.flatMap(({ config }) => (config ? configExports(config.path) : []))),
    "./package.json": "./package.json",
    "./schema.json": "./schema.json",
    "./_provider/*": "./_provider/*",
    "./*.js": "./*.js",
    "./*": "./*.js",
  };
}

/** `npm view` and `npm ls` print these fields. */
function shown(text: string | undefined): string | undefined {
  return text && escapeControls(text.replaceAll("\r\n", "\n"));
}

/** Registries and editors make a link of it. */
function address(text: string | undefined): string | undefined {
  return /^\s*(javascript|vbscript|data|command):/i.test(text ?? "") ? undefined : shown(text);
}

function jsonFile(value: object): string {
  return `${escapeControls(JSON.stringify(value, undefined, 2))}\n`;
}

function packageManifest({ model, modules, runtime }: PackageLayout, version: string | undefined): object {
  const { spec, language } = model;
  return {
    name: npmName(model),
    version: version ?? "0.0.0",
    description: shown(language.nodejs.packageDescription || spec.description),
    keywords: spec.keywords?.map(shown),
    homepage: address(spec.homepage),
    repository: address(spec.repository),
    license: shown(spec.license),
    type: "commonjs",
    main: "./index.js",
    types: "./index.d.ts",
    exports: exportsField(modules),
    ...dependencyFields(model, runtime),
    pulumi: pluginField(model, version),
  };
}

/** package.json, README.md, and the schema.json that `publish` compares the next version with. */
export function manifestFiles(layout: PackageLayout, version: string | undefined): GeneratedFiles {
  return new Map([
    ["package.json", jsonFile(packageManifest(layout, version))],
    ["README.md", readme(layout)],
    ["schema.json", jsonFile({ ...layout.model.spec, version })],
  ]);
}
