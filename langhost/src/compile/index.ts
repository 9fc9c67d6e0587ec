// Compiles the user's files through a cache on disk, so that an unchanged program starts no compiler.
import { readdirSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { join, relative } from "node:path";
import { packagePath } from "@purlin/support";
import { readJsonCache, writeJsonCache } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import { cacheFolder, digest } from "../files.js";
import { locateImport } from "../loader/import-targets.js";
import { isTypeScript, type SourceTree } from "../loader/source-tree.js";
import { packageNameOf, SDK_NAMES } from "../manifest.js";
import { compilerFor, type Compiler } from "../typescript/compilers.js";
import { transpilesOnly } from "../typescript/transpile-only.js";
import { givenOptions, refuseUnsupported } from "./options.js";
import { dynamicImports } from "./scan.js";
import { SourceGraph, type TypeNeeds } from "./source-graph.js";
import type * as Translation from "./translate.js";
import type { Compiled, CompilerOptions } from "./types.js";

const builtFolder = (): string => packagePath("dist/langhost/src/compile");

/** Changes with any install or build of Purlin that could change an output. */
function toolStamp(): string {
  const files = readdirSync(builtFolder()).filter((name) => name.endsWith(".js"));
  return [builtFolder(), ...files.map((name) => statSync(join(builtFolder(), name)).ctimeMs)].join();
}

export class ProgramCompiler {
  private readonly cacheFolder: string | undefined;
  private readonly compiled = new Map<string, { source: string; output: Compiled }>();
  private stamp: string | undefined;
  private compiler: Compiler | undefined;
  private graph: SourceGraph | undefined;
  private translator: Translation.Translator | undefined;

  constructor(private readonly tree: SourceTree) {
    this.cacheFolder = cacheFolder(tree.programDir);
  }

  compile(file: string): Compiled {
    const source = this.tree.read(file);
    const known = this.compiled.get(file);
    const output = known?.source === source ? known.output : this.throughCache(this.jobFor(file, source));
    this.compiled.set(file, { source, output });
    return output;
  }

  /** Ends the native compiler, if it was started. It starts again for the next file that needs it. */
  rest(): void {
    this.translator?.close();
    this.translator = undefined;
  }

  private jobFor(file: string, source: string): Translation.Job {
    const { tree } = this;
    const compiler = (this.compiler ??= compilerFor(tree.programDir));
    const needsCompiler = tree.needsCompiler(file);
    const given = needsCompiler ? givenOptions(tree, file) : {};
    if (needsCompiler) refuseUnsupported(tree, file, given, compiler);
    const types = isTypeScript(file) ? this.typeNeeds(file, source, given) : undefined;
    const untouchedImports = tree.comesFromPulumi
      ? dynamicImports(source).filter((specifier) => this.isLeftToNode(specifier, file, given))
      : [];
    return { file, source, compiler, needsCompiler, given, types, untouchedImports };
  }

  private typeNeeds(file: string, source: string, given: CompilerOptions): TypeNeeds | undefined {
    // ts-node then compiles each file by itself.
    if (transpilesOnly(this.tree.projectTsconfig(), process.env)) return undefined;
    this.graph ??= new SourceGraph(this.tree, this.cacheFolder);
    return this.graph.typeNeeds(file, source, given);
  }

  /** A handler may import a package that only the cloud has, and its text must not change for that. */
  private isLeftToNode(specifier: string, importer: string, given: CompilerOptions): boolean {
    if (isBuiltin(specifier)) return true;
    if (SDK_NAMES.includes(packageNameOf(specifier))) return false;
    const kind = locateImport(this.tree, specifier, importer)?.kind;
    const becomesRequire = given["module"] === "commonjs" && !this.tree.isEsModule(importer);
    return kind !== "own" && !(kind === "native" && becomesRequire);
  }

  private throughCache(job: Translation.Job): Compiled {
    const { tree, cacheFolder: folder } = this;
    const { file, types } = job;
    const inputs = {
      ...job,
      types: types?.stamp,
      isEsModule: tree.isEsModule(file),
      comesFromPulumi: tree.comesFromPulumi,
    };
    const key = digest(JSON.stringify([(this.stamp ??= toolStamp()), inputs]));
    // One entry for each path keeps the cache from growing with edits. Stored code is secret, and stays off the disk.
    const mayHoldStoredCode = tree.isStored(file) || types?.context.files.some((other) => tree.isStored(other));
    const entryFile = folder && !mayHoldStoredCode ? join(folder, "modules", digest(file)) : undefined;
    const entry = entryFile ? readJsonCache<Compiled & { key: string }>(entryFile) : undefined;
    if (entry?.key === key) return entry;

    this.translator ??= new (
      createRequire(join(builtFolder(), "index.js"))("./translate.js") as typeof Translation
    ).Translator(tree);
    const output = this.translator.translate(job);
    if ("problem" in output) {
      const { problem, line, column } = output;
      throw new UserError(problem, {
        code: "program/syntax",
        at: { file: relative(tree.projectDir, file), line, column },
      });
    }
    if (entryFile) writeJsonCache(entryFile, { key, ...output });
    return output;
  }
}
