// Runs the user's files. Everything stays synchronous, as in CommonJS, until a module really has to be waited for.
import { createRequire, isBuiltin } from "node:module";
import { dirname, extname, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { errorCode, messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { defineExports, fromCommonJs, fromNamespace, hasImportCondition, isMarkedAsEsModule } from "./interop.js";
import { Module, type NodeModule } from "./node-internals.js";
import { isPathSpecifier, isTypeScript, TYPESCRIPT_EXTENSIONS, type SourceTree } from "./source-tree.js";
import { rememberSourceMap } from "./stack-traces.js";
import type { Transformed } from "./transform.js";

/** Boxed, because a module may export a promise or a `then`. */
export interface Loaded {
  readonly exports: unknown;
}
type Loading = Loaded | Promise<Loaded>;
type Body = Generator<string, Promise<void> | undefined, unknown>;
type BodyFactory = (...scope: unknown[]) => (this: unknown) => Body;

const IS_DEBUGGED = [...process.execArgv, process.env.NODE_OPTIONS].some((flags) =>
  /--inspect|bootloader/.test(flags ?? ""),
);

function withInlineMap({ code, map }: Transformed, file: string): string {
  const located = JSON.stringify({ ...(JSON.parse(map) as object), sources: [pathToFileURL(file).href] });
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(located).toString("base64")}`;
}

/** `import()` as the file itself would call it, with its folder and the `import` conditions of packages. */
export function importNatively(specifier: string, importer: string): Promise<object> {
  const code = "return (specifier, options) => import(specifier, options)";
  const load = new Module(importer)._compile(code, importer) as (...args: unknown[]) => Promise<object>;
  return load(specifier, specifier.endsWith(".json") ? { with: { type: "json" } } : undefined);
}

export class ModuleRunner {
  private readonly pending = new Map<string, Promise<Loaded>>();
  private readonly transformed = new WeakSet<NodeModule>();

  constructor(
    private readonly tree: SourceTree,
    private readonly compile: (file: string) => Transformed,
  ) {}

  /** Lets `require` load TypeScript, ES modules and stored files. */
  hookRequire(): void {
    const loadJavaScript = Module._extensions[".js"]!;
    const loadJson = Module._extensions[".json"]!;
    const load = (module: NodeModule, file: string): void => {
      if (this.tree.needsTransform(file)) this.runNow(module);
      else if (this.tree.isStored(file)) module._compile(this.tree.read(file), file);
      else loadJavaScript(module, file);
    };
    // Node gives the handler of ".js" every extension that has none, such as ".mjs".
    for (const extension of [".js", ...TYPESCRIPT_EXTENSIONS]) Module._extensions[extension] = load;
    Module._extensions[".json"] = (module, file) => {
      if (this.tree.isStored(file)) module.exports = JSON.parse(this.tree.read(file));
      else loadJson(module, file);
    };
  }

  /** `importers` are the modules that wait for this one, by which a cycle is told from a load that is under way. */
  importFile(file: string, importers: readonly string[] = []): Loading {
    const underWay = importers.includes(file) ? undefined : this.pending.get(file);
    if (underWay ?? Module._cache[file]) return underWay ?? Module._cache[file]!;
    if (!this.tree.needsTransform(file)) return { exports: createRequire(file)(file) };

    const module = new Module(file);
    module.filename = file;
    module.paths = Module._nodeModulePaths(dirname(file));
    const body = this.instantiate(module, this.compile(file));
    Module._cache[file] = module;
    try {
      const loading = this.advance(module, body, body.next(), [...importers, file]);
      // A failure stays in `pending`, so that every later import fails as well.
      if (loading instanceof Promise) this.pending.set(file, loading);
      return loading;
    } catch (error) {
      delete Module._cache[file];
      throw error;
    }
  }

  private advance(module: NodeModule, body: Body, first: ReturnType<Body["next"]>, importers: string[]): Loading {
    let step = first;
    while (!step.done) {
      let loading: Loading;
      try {
        loading = this.importSpecifier(step.value, module, importers);
      } catch (error) {
        throw locate(error, module, step.value, this.tree);
      }
      if (loading instanceof Promise) {
        const specifier = step.value;
        return loading.then(
          ({ exports }) => this.advance(module, body, body.next(exports), importers),
          (error: unknown) => Promise.reject(locate(error, module, specifier, this.tree)),
        );
      }
      step = body.next(loading.exports);
    }
    const finish = (): Loaded => Object.assign(module, { loaded: true });
    return step.value ? step.value.then(finish) : finish();
  }

  private runNow(module: NodeModule): void {
    const transformed = this.compile(module.filename);
    if (transformed.hasTopLevelAwait) {
      throw new UserError("The file has a top-level await, so require() cannot load it.", {
        code: "program/require-async",
        at: { file: relative(this.tree.projectDir, module.filename) },
        fix: "Load it, and the files that lead to it, with import or import().",
      });
    }
    const body = this.instantiate(module, transformed);
    let step = body.next();
    while (!step.done) step = body.next(module.require(step.value));
  }

  private instantiate(module: NodeModule, transformed: Transformed): Body {
    const file = module.filename;
    rememberSourceMap(file, transformed.map);
    this.transformed.add(module);
    const require = Object.assign(createRequire(file), {
      load: async (specifier: unknown): Promise<unknown> => {
        const { exports } = await this.importSpecifier(String(specifier), module, []);
        return isMarkedAsEsModule(exports) ? exports : fromCommonJs(exports);
      },
    });
    const url = pathToFileURL(file).href;
    const resolve = (specifier: string): string => {
      if (isBuiltin(specifier)) return specifier.replace(/^(node:)?/, "node:");
      return (isPathSpecifier(specifier) ? new URL(specifier, url) : pathToFileURL(require.resolve(specifier))).href;
    };
    const helpers = {
      module,
      meta: { url, filename: file, dirname: dirname(file), resolve },
      defineExports: defineExports.bind(undefined, module.exports as object),
    };
    const code = IS_DEBUGGED ? withInlineMap(transformed, file) : transformed.code;
    const factory = module._compile(code, file) as BodyFactory;
    return factory(module.exports, require, module, file, dirname(file), helpers).call(module.exports);
  }

  private importSpecifier(specifier: string, importer: NodeModule, importers: readonly string[]): Loading {
    if (isBuiltin(specifier)) return { exports: importer.require(specifier) };
    const request = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
    const fromEsModule = this.tree.isEsModule(importer.filename);
    let file: string;
    try {
      file = Module._resolveFilename(request, importer);
    } catch (error) {
      if (errorCode(error) === "MODULE_NOT_FOUND" && !/^(#|data:)/.test(request)) throw error;
      return this.importPackage(specifier, importer, importers);
    }

    const isOwn = isTypeScript(file) || this.tree.resolve(request, importer.filename) === file;
    const isEsPackage = !isOwn && extname(file) !== ".json" && this.tree.isEsModule(file);
    if (isEsPackage || (!isOwn && fromEsModule && hasImportCondition(file))) {
      return this.importPackage(specifier, importer, importers);
    }
    const shape = ({ exports }: Loaded): Loaded => {
      const isCommonJs = !this.transformed.has(Module._cache[file]!);
      return { exports: fromEsModule && isCommonJs ? fromCommonJs(exports) : exports };
    };
    const loading = isOwn ? this.importFile(file, importers) : { exports: importer.require(request) };
    return loading instanceof Promise ? loading.then(shape) : shape(loading);
  }

  private async importPackage(specifier: string, importer: NodeModule, importers: readonly string[]): Promise<Loaded> {
    try {
      return { exports: fromNamespace(await importNatively(specifier, importer.filename)) };
    } catch (error) {
      // Node has found the file, which is all that we needed of it: a sibling package that exports its source.
      const source = /^Unknown file extension "\.[cm]?tsx?" for (.+)$/.exec(messageOf(error))?.[1];
      if (source === undefined) throw error;
      return this.importFile(source, importers);
    }
  }
}

/** A failed import is thrown outside the importing module, whose frame is then not in the stack trace. */
function locate(error: unknown, importer: NodeModule, specifier: string, tree: SourceTree): unknown {
  const isMissing = errorCode(error)?.endsWith("MODULE_NOT_FOUND") && messageOf(error).includes(`'${specifier}'`);
  if (!isMissing) return error;
  const lines = tree.read(importer.filename).split("\n");
  const index = lines.findIndex((line) => line.includes(`"${specifier}"`) || line.includes(`'${specifier}'`));
  return new UserError(`Cannot find module "${specifier}".`, {
    code: "program/module-not-found",
    at: { file: relative(tree.projectDir, importer.filename), line: index < 0 ? undefined : index + 1 },
    fix: isPathSpecifier(specifier)
      ? undefined
      : "Install the package, or run `purlin install` if it is in package.json.",
  });
}
