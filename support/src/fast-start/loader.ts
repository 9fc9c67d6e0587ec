// Loads CommonJS files as Node does and into Node's own `require.cache`, but with their paths and compiled code
// remembered from an earlier process. Users' code and other packages are left to Node.
import { readFileSync, statSync } from "node:fs";
import { createRequire, isBuiltin, Module } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { CodeCache, type CachedModule } from "./code-cache.js";

/** The dependencies that most commands load. All their files are CommonJS. */
const HOT_PACKAGES = new Set(["@grpc/grpc-js", "@js-sdsl/ordered-map", "google-protobuf", "yaml"]);

type Imports = Record<string, string>;
type Wrapper = (exports: unknown, require: NodeJS.Require, module: Module, file: string, folder: string) => void;

export class CachingLoader {
  private readonly cached: CodeCache;
  private readonly loaded = new Map<string, CachedModule>();
  private isStale = false;

  constructor(
    private readonly ownFolder: string,
    cachePath: string,
  ) {
    this.cached = new CodeCache(cachePath);
  }

  /** What `parent` gets from `require(request)`. */
  require(parent: Module, request: string, imports: Imports = {}): unknown {
    if (isBuiltin(request)) return require(request);
    const isRelative = request.startsWith(".");
    const isCached = isRelative || request.startsWith(this.ownFolder) || HOT_PACKAGES.has(request);
    if (!isCached) return createRequire(parent.filename)(request);
    const file = imports[request] ?? createRequire(parent.filename).resolve(request);
    if (isRelative) imports[request] = file;
    if (!file.endsWith(".js")) return createRequire(parent.filename)(file);
    return (require.cache[file] ?? this.load(file)).exports;
  }

  /** Best called at exit, when the code includes the functions that were compiled on first use. */
  save(): void {
    if (this.isStale) this.cached.saveWith(this.loaded);
  }

  private compile(file: string): { wrapper: Wrapper; imports: Imports } {
    const { size, mtimeMs, ino } = statSync(file);
    const stamp = `${size} ${mtimeMs} ${ino}`;
    const entry = this.cached.get(file);
    const known = entry?.stamp === stamp ? entry : undefined;
    const source = readFileSync(file, "utf8").replace(/^#!/, "//");
    const wrapped = `(function (exports, require, module, __filename, __dirname) {\n${source}\n})`;
    const script = new Script(wrapped, { filename: file, lineOffset: -1, cachedData: known?.code() });
    if (!known || script.cachedDataRejected) this.isStale = true;
    const imports = known?.imports ?? {};
    this.loaded.set(file, { stamp, imports, code: () => script.createCachedData() });
    return { wrapper: script.runInThisContext() as Wrapper, imports };
  }

  private load(file: string): Module {
    const { wrapper, imports } = this.compile(file);
    const module = Object.assign(new Module(file), { filename: file });
    const resolve = (request: string, options?: { paths?: string[] }): string =>
      createRequire(file).resolve(request, options);
    const localRequire = Object.assign((request: string) => this.require(module, request, imports), require, {
      resolve,
    });
    require.cache[file] = module;
    try {
      wrapper.call(module.exports, module.exports, localRequire, module, file, dirname(file));
    } catch (error) {
      delete require.cache[file];
      throw error;
    }
    module.loaded = true;
    return module;
  }
}
