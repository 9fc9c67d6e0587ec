import { statSync } from "node:fs";
import { join, relative } from "node:path";
import { readJsonCache, writeJsonCache } from "@purlin/support/files";
import { cacheFolder, digest } from "../files.js";
import type { SourceTree } from "./source-tree.js";
import type * as Transform from "./transform.js";
import type { Tsconfig } from "./tsconfig.js";

const OPTIONS_THAT_SHAPE_OUTPUT = [
  "experimentalDecorators",
  "importsNotUsedAsValues",
  "preserveValueImports",
  "verbatimModuleSyntax",
  "jsx",
  "jsxFactory",
  "jsxFragmentFactory",
  "jsxImportSource",
];

function compilerOptionsOf(tsconfig: Tsconfig | undefined): Record<string, unknown> {
  const options = Object.entries(tsconfig?.config.compilerOptions ?? {});
  return {
    ...Object.fromEntries(options.filter(([name]) => OPTIONS_THAT_SHAPE_OUTPUT.includes(name))),
    // A recent `target` implies this option, and `readonly url!: Output<string>` then wipes the resource's output.
    useDefineForClassFields: tsconfig?.ownOptions.useDefineForClassFields === true,
  };
}

function loaderOf(file: string): Transform.TransformSettings["loader"] {
  if (file.endsWith("x")) return "tsx";
  return file.endsWith("ts") ? "ts" : "js";
}

/** Changes with any install or build that could change what a transform gives. */
function toolStamp(): string {
  const tools = ["esbuild", "./transform.js", "./rewrite-imports.js", "./top-level-await.js"];
  return [process.version, ...tools.map((tool) => statSync(require.resolve(tool)).ctimeMs)].join();
}

/** Transforms the user's files, through a cache on disk, so that an unchanged program never starts esbuild. */
export function createCompiler(tree: SourceTree, programDir: string): (file: string) => Transform.Transformed {
  const folder = cacheFolder(programDir);
  let stamp: string | undefined;
  return (file) => {
    const source = tree.read(file);
    const loader = loaderOf(file);
    const settings = {
      loader,
      hoistImports: loader === "js" || tree.isEsModule(file),
      compilerOptions: loader === "js" ? {} : compilerOptionsOf(tree.tsconfigFor(file)),
    };
    const key = digest(JSON.stringify([(stamp ??= toolStamp()), settings, source]));
    // One entry for each path keeps the cache from growing with edits. Stored code is secret, and stays off the disk.
    const entryFile = folder && !tree.isStored(file) ? join(folder, "modules", digest(file)) : undefined;
    const entry = entryFile ? readJsonCache<Transform.Transformed & { key: string }>(entryFile) : undefined;
    if (entry?.key === key) return entry;

    const { transform } = require("./transform.js") as typeof Transform;
    const transformed = transform(source, relative(tree.projectDir, file), settings);
    if (entryFile) writeJsonCache(entryFile, { key, ...transformed });
    return transformed;
  };
}
