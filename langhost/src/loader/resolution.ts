import { isBuiltin } from "node:module";
import { errorCode } from "@purlin/support";
import { Module } from "./node-internals.js";
import type { SourceTree } from "./source-tree.js";

/** As Node's, without its list of requirers, which would name our own files. The stack trace says where. */
export function moduleNotFound(request: string, code: string = "MODULE_NOT_FOUND"): Error {
  return Object.assign(new Error(`Cannot find module '${request}'`), { code });
}

/** Makes `require` in the user's files resolve as TypeScript does. */
export function hookResolution(tree: SourceTree): void {
  const resolveAsNode = Module._resolveFilename;
  Module._resolveFilename = (request, parent, ...rest) => {
    const importer = parent?.filename;
    const hasOwnPaths = (rest[1] as { paths?: unknown } | undefined)?.paths !== undefined;
    if (!importer || hasOwnPaths || isBuiltin(request) || !tree.isOwn(importer)) {
      return resolveAsNode.call(Module, request, parent, ...rest);
    }
    const own = tree.resolve(request, importer) ?? tree.resolveInPackage(request, importer, false);
    try {
      return own ?? resolveAsNode.call(Module, request, parent, ...rest);
    } catch (error) {
      const listsRequirers = errorCode(error) === "MODULE_NOT_FOUND" && "requireStack" in (error as Error);
      throw listsRequirers && !process.versions["pnp"] ? moduleNotFound(request) : error;
    }
  };
}
