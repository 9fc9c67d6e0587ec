// Compiles TypeScript as the loader would, but leaves the imports as they are for a bundler.
import { UserError } from "../error-codes.js";
import { SourceTree } from "../loader/source-tree.js";
import { ourCompiler } from "../typescript/compilers.js";
import { nativeEmitter, type NativeEmitter } from "./emit-native.js";
import { contextOptions, emitOptions, givenOptions } from "./options.js";
import { SourceGraph } from "./source-graph.js";

export class TypeRemover {
  private readonly tree: SourceTree;
  private readonly graph: SourceGraph;
  private emitter: NativeEmitter | undefined;

  constructor(folder: string) {
    this.tree = new SourceTree({ projectDir: folder, programDir: folder });
    this.graph = new SourceGraph(this.tree, undefined);
  }

  compile(file: string): string {
    const { tree } = this;
    const [source, given, compiler] = [tree.read(file), givenOptions(tree, file), ourCompiler()];
    const context = this.graph.typeNeeds(file, source, given)?.context;
    const options = {
      ...emitOptions(tree, file, source, given, compiler),
      ...(context && contextOptions(context, given, compiler)),
      module: "preserve",
      removeComments: true,
      sourceMap: false,
    };
    this.emitter ??= nativeEmitter(tree.programDir);
    const emitted = this.emitter.emit({ file, source, options, context });
    if (!("problem" in emitted)) return emitted.code;
    throw new UserError(emitted.problem, {
      code: "program/syntax",
      at: { file, line: emitted.line, column: emitted.column },
    });
  }

  close(): void {
    this.emitter?.close();
  }
}
