// Ties ES modules to each other before any of them runs.
import type { ProgramCompiler } from "../compile/index.js";
import { EsModule } from "./es-module.js";
import { locateImport, missingImport } from "./import-targets.js";
import type { DynamicImport } from "./instantiate.js";
import { Module } from "./node-internals.js";
import type { SourceTree } from "./source-tree.js";

export class EsLinker {
  private readonly linked = new Map<string, EsModule>();

  constructor(
    private readonly tree: SourceTree,
    private readonly compiler: ProgramCompiler,
    private readonly dynamicImportIn: (file: string) => DynamicImport,
  ) {}

  /** Nothing for one that the program has removed from `require.cache`, so as to run it again. */
  find(file: string): EsModule | undefined {
    const known = this.linked.get(file);
    return known?.module.loaded && Module._cache[file] !== known.module ? undefined : known;
  }

  /** Links the file and all the ES modules that it leads to. Gives those that were new. */
  link(file: string): EsModule[] {
    const added = new Map<string, EsModule>();
    const moduleAt = (path: string): EsModule => {
      const known = added.get(path) ?? this.find(path);
      if (known) return known;
      added.set(path, new EsModule(path, this.compiler.compile(path), this.dynamicImportIn(path)));
      return added.get(path)!;
    };
    moduleAt(file);
    for (const importer of added.values()) {
      for (const specifier of importer.linkage.requests) {
        const target = locateImport(this.tree, specifier, importer.file);
        if (!target) throw missingImport(this.tree, specifier, importer.file);
        const esModule = target.kind === "own" && this.isEsModule(target.file) ? moduleAt(target.file) : undefined;
        importer.dependencies.push({ specifier, target, esModule });
      }
    }
    for (const [path, esModule] of added) {
      esModule.publish();
      this.linked.set(path, esModule);
    }
    return [...added.values()];
  }

  private isEsModule(file: string): boolean {
    return this.tree.needsTransform(file) && this.compiler.compile(file).linkage !== undefined;
  }
}
