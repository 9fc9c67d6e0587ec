// Gives compiled code its scope: `require`, `import()`, `import.meta` and the rest.
import { createRequire, isBuiltin } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Compiled } from "../compile/types.js";
import { markAsEsModule, withDefault } from "./interop.js";
import { Module, type NodeModule } from "./node-internals.js";
import { isPathSpecifier } from "./source-tree.js";
import { rememberSourceMap } from "./stack-traces.js";

/** CommonJS yields each specifier that it imports. An ES module yields once, when it is ready to be linked. */
export type Body = Generator<string, void, unknown> | AsyncGenerator<string, void, unknown>;

/** The part of `__load` through which an ES module's names are tied to those of others. */
export interface Bindings {
  readonly liveImports: object;
  /** In the order of the linkage's `imports`. */
  importSetters: readonly ((value: unknown) => void)[];
  /** In the order of the linkage's `variables`. */
  variableGetters: readonly (() => unknown)[];
}

export type DynamicImport = (specifier: unknown) => Promise<object>;

const IS_DEBUGGED = [...process.execArgv, process.env.NODE_OPTIONS].some((flags) =>
  /--inspect|bootloader/.test(flags ?? ""),
);

function withInlineMap(code: string, map: string, file: string): string {
  const located = JSON.stringify({ ...(JSON.parse(map) as object), sources: [pathToFileURL(file).href] });
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(located).toString("base64")}`;
}

export function newModule(file: string): NodeModule {
  return Object.assign(new Module(file), { filename: file, paths: Module._nodeModulePaths(dirname(file)) });
}

/** `import()` as the file itself would call it, with its folder and the `import` conditions of packages. */
export function importNatively(specifier: string, importer: string): Promise<object> {
  const code = "return (specifier, options) => import(specifier, options)";
  const load = new Module(importer)._compile(code, importer) as (...args: unknown[]) => Promise<object>;
  return load(specifier, specifier.endsWith(".json") ? { with: { type: "json" } } : undefined);
}

function importMeta(file: string, require: NodeJS.Require): object {
  const url = pathToFileURL(file).href;
  const resolve = (specifier: string): string => {
    if (isBuiltin(specifier)) return specifier.replace(/^(node:)?/, "node:");
    return (isPathSpecifier(specifier) ? new URL(specifier, url) : pathToFileURL(require.resolve(specifier))).href;
  };
  return { url, filename: file, dirname: dirname(file), resolve };
}

/** An unnamed default export has been given a variable, whose name it would take. */
function nameDefault(value: unknown, variable: string): void {
  if (typeof value === "function" && value.name === variable)
    Object.defineProperty(value, "name", { value: "default" });
}

/** Nothing of the module runs until its body is resumed. */
export function instantiate(
  module: NodeModule,
  compiled: Compiled,
  dynamicImport: DynamicImport,
): { body: Body; bindings: Bindings } {
  const file = module.filename;
  const { code, map } = compiled;
  if (map) rememberSourceMap(file, map);
  // TypeScript's helper passes on whatever is marked, and the `then` around it waits for the promise.
  const later: DynamicImport = (specifier) => markAsEsModule(dynamicImport(specifier));
  const require = Object.assign(createRequire(file), { later });
  const bindings: Bindings = { liveImports: Object.create(null) as object, importSetters: [], variableGetters: [] };
  const load = Object.assign((specifier: unknown) => dynamicImport(specifier), bindings, {
    meta: importMeta(file, require),
    withDefault,
    nameDefault,
  });

  type Factory = (...scope: unknown[]) => (this: unknown) => Body;
  const factory = module._compile(IS_DEBUGGED && map ? withInlineMap(code, map, file) : code, file) as Factory;
  const start = factory(module.exports, require, module, file, dirname(file), load);
  return { body: start.call(compiled.linkage ? undefined : module.exports), bindings: load };
}
