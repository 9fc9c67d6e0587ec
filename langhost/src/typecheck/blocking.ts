// Which of a compiler's complaints stop a program.
import { relative } from "node:path";
import type { Environment } from "@purlin/support/processes";
import { isUserError } from "@purlin/support";
import { ProgramCompiler } from "../compile/index.js";
import { isInNodeModules, readText } from "../files.js";
import { locateImport } from "../loader/import-targets.js";
import type { SourceTree } from "../loader/source-tree.js";
import type { Compiler } from "../typescript/compilers.js";
import type { TypeDiagnostic } from "./report.js";

// Complaints about mixing module systems, which the loader allows.
const MODULE_SYSTEM_CODES = [
  [1309, 1375, 1378, 1431, 1432, 2853, 2854], // top-level await
  [1343, 1470], // import.meta
  [1202, 1203, 1286, 1287, 1293, 1295], // import =, export = and ES syntax in CommonJS
  [1323, 1324, 1471, 1479, 1541, 1542], // importing an ES module
  [1543, 2821, 2823, 2856], // import attributes
  [2441, 2691, 5097], // a module's own `require`, and imports that end in .ts
].flat();

// Checks that came after the TypeScript 3.8 of Pulumi's SDK.
const LATER_CODES = [
  [2610, 2611, 2729, 2783, 2790, 2794], // members of classes and objects, and resolve() with no value
  [2774, 2801, 2839, 2845, 2869, 2871, 2872, 2873, 2881], // conditions that never change
  [1540], // `module` for `namespace`
].flat();

/** Not callable, not constructable, or no fit for a parameter or a base class. */
const NAMESPACE_MISUSE_CODES = new Set([2345, 2349, 2351, 2507, 2769]);

export function ignoredCodes(tree: SourceTree, compiler: Compiler, env: Environment): number[] {
  const listed = [
    tree.projectTsconfig()?.tsNode.ignoreDiagnostics ?? [],
    env["TS_NODE_IGNORE_DIAGNOSTICS"]?.split(",") ?? [],
  ];
  const standsInForPulumis = tree.comesFromPulumi && compiler.origin === "purlin";
  return [...MODULE_SYSTEM_CODES, ...(standsInForPulumis ? LATER_CODES : []), ...listed.flat().map(Number)];
}

/** `import * as express` can be called unless `esModuleInterop` is on, which version 7 takes for granted. */
export function usesNamespaceAsValue({ code, file, line, column }: TypeDiagnostic): boolean {
  if (!file || !NAMESPACE_MISUSE_CODES.has(code)) return false;
  const source = readText(file);
  const rest = source.split("\n")[line! - 1]?.slice(column! - 1) ?? "";
  const name = /^([\w$]+)\s*[(,){]/.exec(rest)?.[1];
  return [...source.matchAll(/\bimport\s*\*\s*as\s+([\w$]+)/g)].some(([, namespace]) => namespace === name);
}

/** The entry and what its import statements load. An import that serves only for types loads nothing. */
function filesSureToRun(tree: SourceTree, entry: string): Set<string> {
  const compiler = new ProgramCompiler(tree);
  const files = new Set([entry]);
  try {
    for (const file of files) {
      try {
        const specifiers = tree.needsTransform(file) ? compiler.compile(file).imports : [];
        for (const target of specifiers.map((specifier) => locateImport(tree, specifier, file))) {
          if (target?.kind === "own") files.add(target.file);
        }
      } catch (error) {
        // The file is among those that run, so its mistake is reported.
        if (!isUserError(error)) throw error;
      }
    }
  } finally {
    compiler.rest();
  }
  return files;
}

/** ts-node checks a file when it loads it, so a mistake in any other stops nothing. */
export function inFilesThatRun(errors: readonly TypeDiagnostic[], tree: SourceTree, entry: string): TypeDiagnostic[] {
  const isInstalled = (file: string): boolean => isInNodeModules(`/${relative(tree.projectDir, file)}`);
  let running: Set<string> | undefined;
  return errors.filter(({ file }) => {
    if (!file || file === entry) return true;
    running ??= filesSureToRun(tree, entry);
    return running.has(file) && !isInstalled(file);
  });
}
