// Gives modules of each kind the shape that compiled code expects of what it imports.
import { basename, dirname } from "node:path";
import { ancestors } from "@purlin/support";
import { packageAt } from "../manifest.js";

type Exports = Record<string, unknown>;

function defineGetter(target: object, name: string, get: () => unknown): void {
  if (!Object.hasOwn(target, name)) Object.defineProperty(target, name, { get, enumerable: true });
}

function forward(target: object, source: unknown): void {
  if (Object(source) !== source) return;
  for (const name of Object.keys(source as object)) defineGetter(target, name, () => (source as Exports)[name]);
}

export function markAsEsModule<Target extends object>(target: Target): Target {
  return Object.defineProperty(target, "__esModule", { value: true });
}

export function isMarkedAsEsModule(exports: unknown): exports is object {
  return (exports as Exports | undefined)?.["__esModule"] === true;
}

export function fromNamespace(namespace: object): object {
  const exports = markAsEsModule({});
  forward(exports, namespace);
  return exports;
}

/**
 * What Node shows an ES module of a CommonJS one, except that lazy exports stay lazy.
 * It has the shape that TypeScript's helper gives, by which the closure serializer knows a module.
 */
export function fromCommonJs(moduleExports: unknown): object {
  const exports = markAsEsModule({ default: moduleExports });
  forward(exports, moduleExports);
  return exports;
}

/** For a default import that the compiler has not adapted. A module with a default of its own is left as it is. */
export function withDefault(exports: unknown): unknown {
  const hasDefault = Object(exports) === exports && "default" in (exports as object);
  return hasDefault || isMarkedAsEsModule(exports) ? exports : fromCommonJs(exports);
}

/** Whether the package of this file may answer `import` with another file than `require`. */
export function hasImportCondition(file: string): boolean {
  for (const folder of ancestors(dirname(file))) {
    if (basename(folder) === "node_modules") break;
    const manifest = packageAt(folder)?.manifest;
    if (manifest?.name) return JSON.stringify(manifest.exports ?? "").includes('"import":');
  }
  return false;
}
