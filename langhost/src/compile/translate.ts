// One file from its source to what the loader runs: TypeScript emits JavaScript, which is then wrapped.
import { SourceMap, type SourceMapPayload } from "node:module";
import type { SourceTree } from "../loader/source-tree.js";
import { isNative, ourCompiler, type Compiler } from "../typescript/compilers.js";
import { classicEmitter } from "./emit-classic.js";
import type * as Native from "./emit-native.js";
import { contextOptions, emitOptions, interopOf, type Interop } from "./options.js";
import { defaultImports, staticImports } from "./scan.js";
import type { TypeNeeds } from "./source-graph.js";
import type { Compiled, CompilerOptions, Emitted, Emitter, SyntaxProblem } from "./types.js";
import { wrap } from "./wrap.js";

export interface Job {
  readonly file: string;
  readonly source: string;
  readonly compiler: Compiler;
  /** False for JavaScript that may run as it is written. */
  readonly needsCompiler: boolean;
  readonly given: CompilerOptions;
  readonly types?: TypeNeeds;
  readonly untouchedImports: readonly string[];
}

function inSource({ problem, line = 1, column = 1 }: SyntaxProblem, map: string): SyntaxProblem {
  const entry = new SourceMap(JSON.parse(map) as SourceMapPayload).findEntry(line - 1, column - 1);
  return "originalLine" in entry
    ? { problem, line: entry.originalLine + 1, column: entry.originalColumn + 1 }
    : { problem };
}

export class Translator {
  private classic: Emitter | undefined;
  private native: Native.NativeEmitter | undefined;

  constructor(private readonly tree: SourceTree) {}

  /** Ours has the last word on what the project's compiler, or Node itself, may be too old for. */
  translate(job: Job): Compiled | SyntaxProblem {
    const { source, compiler, needsCompiler, given } = job;
    const first = needsCompiler ? this.compileWith(compiler, job) : this.wrap({ code: source }, job, "as-emitted");
    if (!("problem" in first) || (needsCompiler && isNative(compiler))) return first;
    const settings = needsCompiler ? given : { allowJs: true, module: "preserve", target: "esnext" };
    return this.compileWith(ourCompiler(), { ...job, given: settings });
  }

  close(): void {
    this.native?.close();
  }

  private emitterFor(compiler: Compiler): Emitter {
    if (!isNative(compiler)) return (this.classic ??= classicEmitter(compiler));
    this.native ??= (require("./emit-native.js") as typeof Native).nativeEmitter(this.tree.programDir);
    return this.native.emit;
  }

  private compileWith(compiler: Compiler, job: Job): Compiled | SyntaxProblem {
    const { file, source, given } = job;
    const context = job.types?.context;
    const options = {
      ...emitOptions(this.tree, file, source, given, compiler),
      ...(context && contextOptions(context, given, compiler)),
    };
    const emitted = this.emitterFor(compiler)({ file, source, options, context });
    if ("problem" in emitted) return emitted;
    // An empty module would look like a program that no longer wants its resources.
    if (!emitted.map) return { problem: `TypeScript ${compiler.version} emitted nothing for the file.` };
    const wrapped = this.wrap(emitted, job, interopOf(this.tree, given, compiler));
    return "problem" in wrapped ? inSource(wrapped, emitted.map) : wrapped;
  }

  private wrap(emitted: Emitted, { file, source, untouchedImports }: Job, interop: Interop): Compiled | SyntaxProblem {
    return wrap(emitted, {
      interop,
      staticImports: staticImports(source),
      defaultImports: defaultImports(source),
      untouchedImports,
      isStrict: this.tree.isEsModule(file),
      keepsFunctionText: this.tree.comesFromPulumi,
    });
  }
}
