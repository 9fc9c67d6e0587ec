// The settings of the type check: the user's, made to fit how programs are loaded and which compiler reads them.
import { dirname, join, parse, resolve } from "node:path";
import { ancestors, entriesOf, isFile } from "../files.js";
import { exportedFiles } from "../loader/sdk-alias.js";
import type { Tsconfig } from "../loader/tsconfig.js";
import type { Sdk } from "../runner/messages.js";
import type { Compiler } from "./compiler.js";

export type CompilerOptions = Record<string, unknown>;

export interface CheckSettings {
  readonly compilerOptions: CompilerOptions;
  readonly files: readonly string[];
}

export interface CheckedProgram {
  readonly projectDir: string;
  readonly programDir: string;
  readonly entry: string;
  readonly sdk: Sdk;
  readonly tsconfig?: string;
}

const OUTPUT_OPTIONS =
  /^(out|declaration|emitDeclarationOnly|composite|incremental|tsBuildInfoFile|sourceMap|inlineSource|sourceRoot|mapRoot|noEmit|importHelpers|isolatedDeclarations|plugins|pretty|list|explainFiles|traceResolution|diagnostics|extendedDiagnostics|generate|watch|ignoreDeprecations)/;
const REMOVED_FROM_NATIVE = [
  "baseUrl",
  "downlevelIteration",
  "esModuleInterop",
  "allowSyntheticDefaultImports",
  "alwaysStrict",
];
const DEEPEST_DECLARATION = 4;

function moduleOptions({ module, moduleResolution }: CompilerOptions, compiler: Compiler): CompilerOptions {
  const isModern = /^(node1[6-9]|node2\d|nodenext|bundler)$/.test(String(moduleResolution));
  const isNode10 = moduleResolution === "node10" || (module === "commonjs" && moduleResolution === undefined);
  if (isModern) return {};
  const hasPreserve = compiler.major > 5 || (compiler.major === 5 && compiler.minor >= 4);
  if (!hasPreserve || (isNode10 && compiler.major < 6)) return { module: "commonjs", moduleResolution: "node" };
  return { module: "preserve", moduleResolution: "bundler" };
}

/** Absolute, because the settings are written to another folder than the user's file. */
function pathOptions(tsconfig: Tsconfig | undefined, sdk: Sdk): Record<string, string[]> {
  const { paths = {}, baseUrl } = tsconfig?.config.compilerOptions ?? {};
  const patterns = [...Object.keys(paths), ...(baseUrl === undefined ? [] : ["*"])];
  const mapped = Object.fromEntries(patterns.map((pattern) => [pattern, tsconfig!.matchPaths(pattern)]));
  if (sdk.kind === "published") return mapped;
  // As at run time, one copy of Purlin answers to both names.
  for (const [subpath, file] of exportedFiles(sdk.root)) {
    for (const name of ["purlin", "@pulumi/pulumi"]) mapped[name + subpath.slice(1)] = [file.replace(/js$/, "d.ts")];
  }
  return mapped;
}

/** Every visible `@types` package, as before TypeScript 6, and our `@types/node` for a project with none. */
function typeOptions(options: CompilerOptions, base: string): { typeRoots: string[]; types: string[] } {
  const visible = ancestors(base).map((folder) => join(folder, "node_modules", "@types"));
  const roots = (options["typeRoots"] as string[] | undefined)?.map((root) => resolve(base, root)) ?? visible;
  const installed = roots.flatMap((root) => entriesOf(root).map(({ name }) => ({ name, folder: join(root, name) })));
  const all = installed.filter(({ folder }) => isFile(join(folder, "index.d.ts"))).map(({ name }) => name);
  const types = ((options["types"] as string[] | undefined) ?? ["*"]).flatMap((name) => {
    if (name === "*") return all;
    return name.startsWith(".") ? resolve(base, name) : name;
  });
  const ours = dirname(dirname(require.resolve("@types/node/package.json")));
  return { typeRoots: [...new Set([...roots, ...visible, ours])], types: [...new Set(["node", ...types])] };
}

function declarationsUnder(folder: string, depth: number): string[] {
  const entries = entriesOf(folder);
  if (depth > 0 && entries.some(({ name }) => name === "package.json")) return [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return /\.d\.[cm]?ts$/.test(entry.name) ? [path] : [];
    const isSkipped = entry.name === "node_modules" || entry.name.startsWith(".") || depth === DEEPEST_DECLARATION;
    return isSkipped ? [] : declarationsUnder(path, depth + 1);
  });
}

/** The entry, and the declaration files that nothing imports. Tests and scripts do not hold up a deployment. */
function rootFiles({ entry, programDir }: CheckedProgram, tsconfig: Tsconfig | undefined): string[] {
  if (!tsconfig) return [entry, ...declarationsUnder(programDir, 0)];
  const isIncluded = (require("get-tsconfig") as typeof import("get-tsconfig")).createFilesMatcher(tsconfig);
  const base = dirname(tsconfig.path);
  const listed = (tsconfig.config.files ?? []).map((file) => resolve(base, file));
  const declarations = [...listed, ...declarationsUnder(base, 0).filter(isIncluded)];
  return [entry, ...new Set(declarations.filter((file) => /\.d\.[cm]?ts$/.test(file) && isFile(file)))];
}

export function checkSettings(
  program: CheckedProgram,
  tsconfig: Tsconfig | undefined,
  compiler: Compiler,
): CheckSettings {
  const base = tsconfig ? dirname(tsconfig.path) : program.programDir;
  const isDropped = (name: string): boolean =>
    OUTPUT_OPTIONS.test(name) || (compiler.major >= 6 && REMOVED_FROM_NATIVE.includes(name));
  const given = Object.entries(tsconfig?.config.compilerOptions ?? {});
  const options: CompilerOptions = Object.fromEntries(given.filter(([name]) => !isDropped(name)));
  const hasOldTarget = /^es[35]$/.test(String(options["target"]));
  const compilerOptions = {
    // Pulumi checks a project with no settings loosely, and so did every compiler before version 6.
    strict: false,
    resolveJsonModule: true,
    ...(!tsconfig && { lib: ["esnext"], esModuleInterop: true }),
    ...options,
    ...((hasOldTarget || !options["target"]) && { target: "esnext" }),
    useDefineForClassFields: tsconfig?.ownOptions["useDefineForClassFields"] === true,
    ...moduleOptions(options, compiler),
    ...typeOptions(options, base),
    ...(compiler.major < 6 && { baseUrl: base }),
    paths: pathOptions(tsconfig, program.sdk),
    rootDir: parse(program.entry).root,
    rootDirs: (options["rootDirs"] as string[] | undefined)?.map((folder) => resolve(base, folder)),
    ...(compiler.major >= 5 && { allowImportingTsExtensions: true }),
    skipLibCheck: true,
    noEmit: true,
  };
  return { compilerOptions, files: rootFiles(program, tsconfig) };
}
