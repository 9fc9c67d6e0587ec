// Gives modules of each kind the shape that transformed code expects of what it imports.
import { basename, dirname } from "node:path";
import { ancestors } from "../files.js";
import { packageAt } from "../manifest.js";

type Exports = Record<string, unknown>;

function defineGetter(target: object, name: string, get: () => unknown): void {
  if (!Object.hasOwn(target, name)) Object.defineProperty(target, name, { get, enumerable: true });
}

function forward(target: object, source: unknown, except?: string): void {
  if (Object(source) !== source) return;
  for (const name of Object.keys(source as object)) {
    if (name !== except) defineGetter(target, name, () => (source as Exports)[name]);
  }
}

function markAsEsModule(target: object): object {
  return Object.defineProperty(target, "__esModule", { value: true });
}

export function isMarkedAsEsModule(exports: unknown): boolean {
  return (exports as Exports | undefined)?.["__esModule"] === true;
}

export function defineExports(target: object, getters: Record<string, () => unknown>, reexported: unknown[]): void {
  markAsEsModule(target);
  for (const [name, get] of Object.entries(getters)) defineGetter(target, name, get);
  for (const source of reexported) forward(target, source, "default");
}

export function fromNamespace(namespace: object): object {
  const exports = markAsEsModule({});
  forward(exports, namespace);
  return exports;
}

/** What Node shows an ES module of a CommonJS one, except that lazy exports stay lazy. */
export function fromCommonJs(moduleExports: unknown): object {
  const exports = markAsEsModule({});
  defineGetter(exports, "default", () => moduleExports);
  forward(exports, moduleExports);
  return exports;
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
