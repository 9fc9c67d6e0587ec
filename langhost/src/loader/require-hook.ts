import { Module, type NodeModule } from "./node-internals.js";
import { TYPESCRIPT_EXTENSIONS, type SourceTree } from "./source-tree.js";

/** Lets `require` load TypeScript, ES modules and stored files. */
export function hookRequire(tree: SourceTree, runCompiled: (module: NodeModule) => void): void {
  const loadJavaScript = Module._extensions[".js"]!;
  const loadJson = Module._extensions[".json"]!;
  const load = (module: NodeModule, file: string): void => {
    if (tree.needsTransform(file)) runCompiled(module);
    else if (tree.isStored(file)) module._compile(tree.read(file), file);
    else loadJavaScript(module, file);
  };
  // Node gives the handler of ".js" every extension that has none, such as ".mjs".
  for (const extension of [".js", ...TYPESCRIPT_EXTENSIONS]) Module._extensions[extension] = load;
  Module._extensions[".json"] = (module, file) => {
    if (tree.isStored(file)) module.exports = JSON.parse(tree.read(file));
    else loadJson(module, file);
  };
}
