// Runs the user's files, each once and in the order that its module system gives.
import { createRequire } from "node:module";
import { relative } from "node:path";
import { ProgramCompiler } from "../compile/index.js";
import { isDeclaredCommonJs } from "../compile/options.js";
import type { Compiled } from "../compile/types.js";
import { UserError } from "../error-codes.js";
import { EsLinker } from "./es-linker.js";
import type { EsModule } from "./es-module.js";
import { importLocation, locateImport, missingImport, type ImportTarget } from "./import-targets.js";
import { importNatively, instantiate, newModule, type DynamicImport } from "./instantiate.js";
import { fromCommonJs, fromNamespace, isMarkedAsEsModule } from "./interop.js";
import { Module, type NodeModule } from "./node-internals.js";
import { moduleNotFound } from "./resolution.js";
import type { SourceTree } from "./source-tree.js";
import { drive, waitFor, type Steps } from "./steps.js";
import { Unfinished } from "./unfinished.js";

/** Boxed, because a module may export a promise or a `then`. */
export interface Loaded {
  readonly exports: unknown;
}

/** One descent through imports, from the entry, a `require` or an `import()`. */
interface Walk {
  readonly canWait: boolean;
  /** The modules that wait for the current one, by which a cycle is told from a load that is under way. */
  readonly importers: readonly string[];
}

const NEW_WALK: Walk = { canWait: true, importers: [] };

export class ModuleRunner {
  readonly compiler: ProgramCompiler;
  private readonly unfinished = new Unfinished();
  private readonly linker: EsLinker;

  constructor(private readonly tree: SourceTree) {
    this.compiler = new ProgramCompiler(tree);
    this.linker = new EsLinker(tree, this.compiler, (file) => this.dynamicImportIn(file));
  }

  importFile(file: string): Loaded | Promise<Loaded> {
    return drive(this.load(file, NEW_WALK));
  }

  /** For `require`, which has made the module and put it in its cache. */
  runNow(module: NodeModule): void {
    void drive(this.start(module.filename, { canWait: false, importers: [] }, module));
    module.exports = Module._cache[module.filename]!.exports as unknown;
  }

  private *load(file: string, walk: Walk): Steps<Loaded> {
    const isKnown = Module._cache[file] !== undefined;
    if (!isKnown && !this.tree.needsTransform(file)) return { exports: createRequire(file)(file) };
    if (!isKnown) yield* this.start(file, walk);
    const module = Module._cache[file]!;
    for (const end of this.endsToAwait(file, walk)) yield end;
    return module;
  }

  /** Returns when the module has run, or when an ES module waits for a top-level await. */
  private *start(file: string, outer: Walk, required?: NodeModule): Steps<void> {
    this.unfinished.throwIfFailed(file);
    const compiled = this.compiler.compile(file);
    if (compiled.hasTopLevelAwait && !outer.canWait) throw this.cannotRequire(file);
    const linked = compiled.linkage ? this.linker.link(file) : [];
    const esModule = compiled.linkage && this.linker.find(file);
    const module = esModule?.module ?? required ?? newModule(file);
    const walk = { ...outer, importers: [...outer.importers, file] };

    // CommonJS that has thrown may be required again. An ES module runs once.
    const { finish, fail } = this.unfinished.begin(module, () => !esModule?.hasRun);
    try {
      const readying = linked.flatMap(({ ready }) => ready ?? []);
      if (walk.canWait && readying.length > 0) yield Promise.all(readying);
      const { end } = esModule ? yield* this.evaluate(esModule, walk) : yield* this.runCommonJs(module, compiled, walk);
      if (end) end.then(finish, fail);
      else finish();
    } catch (error) {
      fail(error);
      throw error;
    }
  }

  private *runCommonJs(module: NodeModule, compiled: Compiled, walk: Walk): Steps<{ end?: undefined }> {
    const { body } = instantiate(module, compiled, this.dynamicImportIn(module.filename));
    let imported: unknown;
    for (;;) {
      const next = body.next(imported);
      const step = next instanceof Promise ? yield* waitFor(next) : next;
      if (step.done) return {};
      const target = locateImport(this.tree, step.value, module.filename);
      if (!target) throw missingImport(this.tree, step.value, module.filename);
      ({ exports: imported } = yield* this.loadTarget(target, module, walk));
    }
  }

  /** As in Node, a module that awaits at its top holds up its importers, and not the modules beside it. */
  private *evaluate(esModule: EsModule, walk: Walk): Steps<{ end?: Promise<unknown> }> {
    const ends: Promise<void>[] = [];
    for (const dependency of esModule.dependencies) {
      const file = dependency.esModule?.file;
      if (file === undefined) {
        dependency.namespace = yield* this.loadNamespace(dependency.target, esModule.module, walk);
        continue;
      }
      if (!Module._cache[file]) yield* this.start(file, walk);
      ends.push(...this.endsToAwait(file, walk));
    }
    const run = (): Promise<unknown> | undefined => {
      const missing = esModule.missingImport();
      if (missing) throw this.missingExport(missing.specifier, missing.name, esModule.file);
      return esModule.run();
    };
    return { end: ends.length > 0 ? Promise.all(ends).then(run) : run() };
  }

  /** A module of a cycle may have run while the others have not, so all that it leads to count. */
  private endsToAwait(file: string, { canWait, importers }: Walk): Promise<void>[] {
    if (!canWait || this.unfinished.areAllAmong(importers)) return [];
    const reached = new Set([file]);
    const ends: Promise<void>[] = [];
    for (const current of reached) {
      if (importers.includes(current)) continue;
      const end = this.unfinished.endOf(current);
      if (end) ends.push(end);
      for (const { esModule } of end ? [] : (this.linker.find(current)?.dependencies ?? [])) {
        if (esModule) reached.add(esModule.file);
      }
    }
    return ends;
  }

  private *loadTarget(target: ImportTarget, importer: NodeModule, walk: Walk): Steps<Loaded> {
    if (target.kind === "own") return yield* this.load(target.file, walk);
    if (target.kind === "required" || !walk.canWait) return { exports: importer.require(target.specifier) };
    return { exports: fromNamespace(yield* waitFor(importNatively(target.specifier, importer.filename))) };
  }

  private *loadNamespace(target: ImportTarget, importer: NodeModule, walk: Walk): Steps<object> {
    const { exports } = yield* this.loadTarget(target, importer, walk);
    return isMarkedAsEsModule(exports) && !this.isWrappedByNode(target, importer.filename)
      ? exports
      : fromCommonJs(exports);
  }

  /** To Node's `import`, the default of a CommonJS module is all that it exports, even if a compiler made it. */
  private isWrappedByNode(target: ImportTarget, importer: string): boolean {
    if (target.kind === "native" || !this.tree.isEsModule(importer)) return false;
    if (target.kind === "required" || !this.tree.needsTransform(target.file)) return true;
    return !this.linker.find(target.file) && isDeclaredCommonJs(this.tree, target.file);
  }

  private dynamicImportIn(file: string): DynamicImport {
    return async (given) => {
      const specifier = String(given);
      // The importer runs on first.
      await Promise.resolve();
      const target = locateImport(this.tree, specifier, file);
      if (!target) throw moduleNotFound(specifier, this.tree.isEsModule(file) ? "ERR_MODULE_NOT_FOUND" : undefined);
      return drive(this.loadNamespace(target, Module._cache[file] ?? newModule(file), NEW_WALK));
    };
  }

  private cannotRequire(file: string): UserError {
    return new UserError("The file has a top-level await, so require() cannot load it.", {
      code: "program/require-async",
      at: { file: relative(this.tree.projectDir, file) },
      fix: "Load it, and the files that lead to it, with import or import().",
    });
  }

  private missingExport(specifier: string, name: string, importer: string): UserError {
    return new UserError(`The module "${specifier}" has no export "${name}".`, {
      code: "program/missing-export",
      at: importLocation(this.tree, specifier, importer),
      fix: "If it is a type, import it with `import type`.",
    });
  }
}
