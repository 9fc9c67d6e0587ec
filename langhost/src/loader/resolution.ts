import { isBuiltin } from "node:module";
import { errorCode, messageOf } from "@purlin/support";
import { Module } from "./node-internals.js";
import type { SourceTree } from "./source-tree.js";

/** `exports`, `imports` and `main` may name the `.js` file that a `.ts` file would compile to. */
function sourceOfMissingFile(error: unknown, tree: SourceTree): string | undefined {
  const missing = /^Cannot find module '([^'\n]+\.[cm]?js)'/.exec(messageOf(error))?.[1];
  return errorCode(error) === "MODULE_NOT_FOUND" && missing ? tree.fileAt(missing, true) : undefined;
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
    try {
      return tree.resolve(request, importer) ?? resolveAsNode.call(Module, request, parent, ...rest);
    } catch (error) {
      const source = request.startsWith(".") ? undefined : sourceOfMissingFile(error, tree);
      if (source) return source;
      // The stack trace says where, and Node's list of requirers would name our own files.
      if (error instanceof Error) error.message = error.message.replace(/\nRequire stack:[^]*/, "");
      if (error instanceof Error) error.stack = error.stack?.replace(/\nRequire stack:(\n- .*)*/, "");
      throw error;
    }
  };
}
