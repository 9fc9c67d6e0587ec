// The settings of the type check: the user's, made to fit how programs are loaded and which compiler reads them.
import { dirname, join, parse, resolve } from "node:path";
import { ancestors, packagePath } from "@purlin/support";
import { SET_BY_PULUMI } from "../compile/options.js";
import type { CompilerOptions } from "../compile/types.js";
import { entriesOf, isFile } from "../files.js";
import { ambientDeclarations } from "../loader/declarations.js";
import { exportedFiles } from "../loader/sdk-alias.js";
import type { SourceTree } from "../loader/source-tree.js";
import type { Tsconfig } from "../loader/tsconfig.js";
import { declaredDependencies, installedPackage, nearestPackage } from "../manifest.js";
import { pnpRoot } from "../plug-and-play.js";
import type { Sdk } from "../runner/messages.js";
import { compilerFor, isAtLeast, type Compiler } from "../typescript/compilers.js";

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

function moduleOptions({ module, moduleResolution }: CompilerOptions, compiler: Compiler): CompilerOptions {
  const isModern = /^(node1[6-9]|node2\d|nodenext|bundler)$/.test(String(moduleResolution ?? module));
  const isNode10 = moduleResolution === "node10" || (module === "commonjs" && moduleResolution === undefined);
  if (isModern && module !== undefined) return {};
  if (!isAtLeast(compiler, 5, 4) || (isNode10 && !isAtLeast(compiler, 6)))
    return { module: "commonjs", moduleResolution: "node" };
  return { module: "preserve", moduleResolution: "bundler" };
}

/** Absolute, because the settings are written to another folder than the user's file. */
function pathOptions(tsconfig: Tsconfig | undefined, sdk: Sdk, compiler: Compiler): Record<string, string[]> {
  const { paths = {}, baseUrl } = tsconfig?.config.compilerOptions ?? {};
  const patterns = [...Object.keys(paths), ...(baseUrl === undefined ? [] : ["*"])];
  const mapped = Object.fromEntries(patterns.map((pattern) => [pattern, tsconfig!.matchPaths(pattern)]));
  if (sdk.kind === "published" || compiler.origin === "published-sdk") return mapped;
  // As at run time, one copy of Purlin answers to both names.
  for (const [subpath, file] of exportedFiles(sdk.root)) {
    for (const name of ["purlin", "@pulumi/pulumi"]) mapped[name + subpath.slice(1)] = [file.replace(/js$/, "d.ts")];
  }
  return mapped;
}

/** Plug'n'Play has no folder that holds them all. */
function typeRootsByPnp(base: string): string[] {
  const names = pnpRoot(base) ? declaredDependencies(nearestPackage(base)?.manifest ?? {}) : [];
  const packages = names
    .filter((name) => name.startsWith("@types/"))
    .flatMap((name) => installedPackage(name, base) ?? []);
  return packages.map(({ folder }) => dirname(folder));
}

/** Every visible `@types` package, as before TypeScript 6, and our `@types/node` for a project with none. */
function typeOptions(options: CompilerOptions, base: string): { typeRoots: string[]; types: string[] } {
  const visible = [...typeRootsByPnp(base), ...ancestors(base).map((folder) => join(folder, "node_modules", "@types"))];
  const roots = (options["typeRoots"] as string[] | undefined)?.map((root) => resolve(base, root)) ?? visible;
  const installed = roots.flatMap((root) => entriesOf(root).map(({ name }) => ({ name, folder: join(root, name) })));
  const all = installed.filter(({ folder }) => isFile(join(folder, "index.d.ts"))).map(({ name }) => name);
  const types = ((options["types"] as string[] | undefined) ?? ["*"]).flatMap((name) => {
    if (name === "*") return all;
    return name.startsWith(".") ? resolve(base, name) : name;
  });
  const ours = dirname(installedPackage("@types/node", packagePath())!.folder);
  return { typeRoots: [...new Set([...roots, ...visible, ours])], types: [...new Set(["node", ...types])] };
}

function userOptions(tree: SourceTree, compiler: Compiler): CompilerOptions {
  const tsconfig = tree.projectTsconfig();
  const isDropped = (name: string): boolean =>
    OUTPUT_OPTIONS.test(name) ||
    (isAtLeast(compiler, 6) && REMOVED_FROM_NATIVE.includes(name)) ||
    (tree.comesFromPulumi && SET_BY_PULUMI.includes(name) && !(name in tsconfig!.ownOptions));
  const given = Object.entries({ ...tsconfig?.givenOptions, ...tsconfig?.tsNode.compilerOptions });
  return Object.fromEntries(given.filter(([name]) => !isDropped(name)));
}

/** What compilers assumed before version 6, and what the loader allows where the settings are silent. */
function lenientDefaults(tree: SourceTree, compiler: Compiler, { module }: CompilerOptions): CompilerOptions {
  const standsInForPulumis = tree.comesFromPulumi && compilerFor(tree.programDir).origin !== "project";
  const adaptsImports = isAtLeast(compiler, 6) || /^node/i.test(String(module));
  return {
    strict: false,
    resolveJsonModule: true,
    noUncheckedSideEffectImports: false,
    ...(!tree.projectTsconfig() && !tree.comesFromPulumi && { lib: ["esnext"] }),
    ...(!adaptsImports && {
      esModuleInterop: false,
      allowSyntheticDefaultImports: tree.projectTsconfig()?.givenOptions["esModuleInterop"] !== false,
    }),
    ...(standsInForPulumis && { useUnknownInCatchVariables: false, strictBuiltinIteratorReturn: false }),
  };
}

/** Only the entry and the declaration files are roots. Tests and scripts do not hold up a deployment. */
export function checkSettings(program: CheckedProgram, tree: SourceTree, compiler: Compiler): CheckSettings {
  const tsconfig = tree.projectTsconfig();
  const base = tsconfig ? dirname(tsconfig.path) : program.programDir;
  const options = userOptions(tree, compiler);
  const hasOldTarget = /^es[35]$/.test(String(options["target"]));
  const compilerOptions = {
    ...lenientDefaults(tree, compiler, options),
    ...options,
    ...((hasOldTarget || !options["target"]) && { target: "esnext" }),
    useDefineForClassFields: options["useDefineForClassFields"] === true,
    ...moduleOptions(options, compiler),
    ...typeOptions(options, base),
    ...(!isAtLeast(compiler, 6) && { baseUrl: base }),
    paths: pathOptions(tsconfig, program.sdk, compiler),
    rootDir: parse(program.entry).root,
    rootDirs: (options["rootDirs"] as string[] | undefined)?.map((folder) => resolve(base, folder)),
    ...(isAtLeast(compiler, 5) && { allowImportingTsExtensions: true }),
    skipLibCheck: true,
    noEmit: true,
  };
  return { compilerOptions, files: [program.entry, ...ambientDeclarations(program.programDir, tsconfig)] };
}
