// The options that a file is compiled with: what `tsc` would use or, in a project from Pulumi, what its ts-node would.
import { relative } from "node:path";
import { UserError } from "../error-codes.js";
import type { SourceTree } from "../loader/source-tree.js";
import type { Tsconfig } from "../loader/tsconfig.js";
import { isAtLeast, isNative, type Compiler } from "../typescript/compilers.js";
import { hasCommonJsSyntax } from "./scan.js";
import type { CompilerOptions, TypeContext } from "./types.js";

/**
 * What becomes of the helpers that adapt an imported CommonJS module. Where `esModuleInterop` is not set,
 * compilers disagree, and "where-needed" lets both a default import and a call of a namespace work.
 */
export type Interop = "as-emitted" | "where-needed" | "none";

const SHAPES_OUTPUT = `allowJs alwaysStrict downlevelIteration emitDecoratorMetadata esModuleInterop
  experimentalDecorators importHelpers importsNotUsedAsValues isolatedModules jsx jsxFactory jsxFragmentFactory
  jsxImportSource module moduleDetection newLine noEmitHelpers noImplicitUseStrict preserveConstEnums
  preserveValueImports reactNamespace removeComments strict strictNullChecks target types useDefineForClassFields
  verbatimModuleSyntax`.split(/\s+/);
/** Pulumi's defaults for these come before what a tsconfig.json inherits. */
export const SET_BY_PULUMI: readonly string[] = ["target", "module", "moduleResolution"];
const NODE_MODULE = /^node(\d+|next)$/;
const ES_MODULE = /^(es|preserve)/;

function optionsIn(tsconfig: Tsconfig | undefined, comesFromPulumi: boolean): CompilerOptions {
  const all = { ...tsconfig?.givenOptions, ...tsconfig?.tsNode.compilerOptions };
  if (!comesFromPulumi) return all;
  const inherited = Object.entries(all).filter(([name]) => !SET_BY_PULUMI.includes(name));
  return { ...Object.fromEntries(inherited), ...tsconfig?.ownOptions };
}

/** What the user has set for a file, as far as it bears on the output. */
export function givenOptions(tree: SourceTree, file: string): CompilerOptions {
  // Pulumi compiles the packages of a workspace with the project's settings too.
  const tsconfigs = [tree.tsconfigFor(file), ...(tree.comesFromPulumi ? [tree.projectTsconfig()] : [])];
  const merged = Object.assign(
    {},
    ...tsconfigs.map((tsconfig) => optionsIn(tsconfig, tree.comesFromPulumi)),
  ) as CompilerOptions;
  const options = Object.entries(merged).filter(([name, value]) => SHAPES_OUTPUT.includes(name) && value !== null);
  const isKeyword = (name: string): boolean => ["target", "module", "jsx"].includes(name);
  return Object.fromEntries(
    options.map(([name, value]) => [name, isKeyword(name) ? String(value).toLowerCase() : value]),
  );
}

function whyRefused(name: string, value: unknown, file: string, compiler: Compiler): string | undefined {
  const isOldOnly = name === "preserveValueImports" || name === "importsNotUsedAsValues";
  if (isOldOnly && value && value !== "remove" && isAtLeast(compiler, 5, 5)) {
    return `TypeScript ${compiler.version} no longer has it. Set "verbatimModuleSyntax" in its place.`;
  }
  if (name === "noImplicitUseStrict" && value && isAtLeast(compiler, 5, 5)) {
    return `TypeScript ${compiler.version} no longer has it. Remove it.`;
  }
  if (name === "module" && (value === "amd" || value === "system")) {
    return 'Node cannot load such modules. Use "nodenext" or "commonjs".';
  }
  if (name === "jsx" && (value === "preserve" || value === "react-native") && file.endsWith("x")) {
    return 'Node cannot run JSX. Use "react" or "react-jsx".';
  }
  if (name === "moduleTypes" && value) {
    return 'Give those files the extension .cts or .mts, and remove it from "ts-node".';
  }
  return undefined;
}

export function refuseUnsupported(tree: SourceTree, file: string, given: CompilerOptions, compiler: Compiler): void {
  const tsconfig = tree.tsconfigFor(file);
  for (const [name, value] of Object.entries({ ...given, moduleTypes: tsconfig?.tsNode.moduleTypes })) {
    const fix = whyRefused(name, value, file, compiler);
    if (!fix) continue;
    throw new UserError(`Purlin cannot run a program with "${name}": ${JSON.stringify(value)}.`, {
      code: "program/tsconfig",
      at: { file: relative(tree.projectDir, tsconfig!.path) },
      fix,
    });
  }
}

function isEsModule(tree: SourceTree, file: string, given: CompilerOptions): boolean {
  return tree.isEsModule(file) || (ES_MODULE.test(String(given["module"])) && !/\.c[jt]s$/.test(file));
}

function moduleOption(
  tree: SourceTree,
  file: string,
  source: string,
  given: CompilerOptions,
  compiler: Compiler,
): string {
  if (isEsModule(tree, file, given)) {
    if (isAtLeast(compiler, 5, 4)) return "preserve";
    return hasCommonJsSyntax(source) ? "commonjs" : "esnext";
  }
  const wanted = (given["module"] as string | undefined) ?? "nodenext";
  return NODE_MODULE.test(wanted) && isAtLeast(compiler, 4, 7) ? "nodenext" : "commonjs";
}

function targetOption(tree: SourceTree, file: string, given: CompilerOptions, compiler: Compiler): string {
  const impliesRecent = tree.comesFromPulumi ? tree.isEsModule(file) : NODE_MODULE.test(String(given["module"]));
  const newest = isAtLeast(compiler, 4, 6) ? "es2022" : undefined;
  const wanted = (given["target"] as string | undefined) ?? (impliesRecent ? newest : undefined) ?? "es2020";
  // Later targets keep decorators and `using`, which not every Node has.
  if (/^es(next|202[3-9]|20[3-9]\d)$/.test(wanted)) return newest ?? wanted;
  // An ES5 class cannot extend the SDK's.
  return /^es[35]$/.test(wanted) && (isNative(compiler) || !tree.comesFromPulumi) ? "es2015" : wanted;
}

export function emitOptions(
  tree: SourceTree,
  file: string,
  source: string,
  given: CompilerOptions,
  compiler: Compiler,
): CompilerOptions {
  const module = moduleOption(tree, file, source, given, compiler);
  return {
    strict: false,
    ...(file.endsWith("x") && { jsx: "react" }),
    ...given,
    module,
    ...(module !== "nodenext" && !isAtLeast(compiler, 6) && { moduleResolution: "node" }),
    target: targetOption(tree, file, given, compiler),
    sourceMap: true,
  };
}

/** Reading the types of packages is slow, so it is left out where the output cannot depend on them. */
export function contextOptions(
  { withPackages }: TypeContext,
  given: CompilerOptions,
  compiler: Compiler,
): CompilerOptions {
  // Nothing is written there. It keeps the compiler from refusing to replace an input.
  const outDir = "purlin-output";
  if (!withPackages) return { outDir, noResolve: true, noLib: true, types: [] };
  return { outDir, ...(isAtLeast(compiler, 6) && { types: given["types"] ?? ["*"] }) };
}

export function interopOf(tree: SourceTree, given: CompilerOptions, compiler: Compiler): Interop {
  if (given["esModuleInterop"] !== undefined) return given["esModuleInterop"] ? "as-emitted" : "none";
  const isImpliedByPulumi =
    tree.comesFromPulumi && given["module"] === undefined && compiler.origin === "project" && isAtLeast(compiler, 4, 7);
  const isAlwaysOn = compiler.origin === "project" && isAtLeast(compiler, 6);
  return isImpliedByPulumi || isAlwaysOn || NODE_MODULE.test(String(given["module"])) ? "as-emitted" : "where-needed";
}

/** A file with ES syntax and no word on its format compiles to CommonJS, but its author may think of it as either. */
export function isDeclaredCommonJs(tree: SourceTree, file: string): boolean {
  return /\.c[jt]s$/.test(file) || givenOptions(tree, file)["module"] !== undefined;
}
