// Loads JavaScript and TypeScript in either module system. It hooks `require`, so it is for a process of its own.
import { pathToFileURL } from "node:url";
import { createCompiler } from "./compiler.js";
import { fromNamespace } from "./interop.js";
import { importNatively, ModuleRunner, type Loaded } from "./modules.js";
import { hookResolution } from "./resolution.js";
import { aliasSdk } from "./sdk-alias.js";
import { SourceTree, type SourceTreeOptions } from "./source-tree.js";
import { mapStackTraces } from "./stack-traces.js";

export interface LoaderOptions extends SourceTreeOptions {
  /** False leaves loading to Node and to the loaders in `nodeargs`. */
  readonly transform: boolean;
  /** The copy of Purlin that serves all imports of an SDK. */
  readonly sdkRoot?: string;
}

export interface Loader {
  readonly tree: SourceTree;
  /** Does what it can for a later `load` without running the file. */
  warmUp(file: string): void;
  load(file: string): Promise<Loaded>;
}

async function loadWithNode(file: string, tree: SourceTree): Promise<Loaded> {
  if (!tree.isEsModule(file)) return { exports: require(file) };
  return { exports: fromNamespace(await importNatively(pathToFileURL(file).href, file)) };
}

export function installLoader(options: LoaderOptions): Loader {
  const tree = new SourceTree(options);
  const compile = createCompiler(tree, options.programDir);
  const runner = new ModuleRunner(tree, compile);
  if (options.transform) {
    hookResolution(tree);
    runner.hookRequire();
  }
  if (options.sdkRoot) aliasSdk(options.sdkRoot);
  return {
    tree,
    warmUp(file) {
      try {
        if (options.transform && tree.needsTransform(file)) compile(file);
      } catch {
        // `load` meets the same error, when there is an engine to report it to.
      }
    },
    async load(file) {
      if (!options.transform) return loadWithNode(file, tree);
      mapStackTraces();
      return runner.importFile(file);
    },
  };
}
