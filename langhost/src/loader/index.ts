// Loads JavaScript and TypeScript in either module system. It hooks `require`, so it is for a process of its own.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { fromNamespace } from "./interop.js";
import type * as Modules from "./modules.js";
import { hookRequire } from "./require-hook.js";
import { hookResolution } from "./resolution.js";
import { aliasSdk } from "./sdk-alias.js";
import { isTypeScript, SourceTree, type SourceTreeOptions } from "./source-tree.js";
import { mapStackTraces } from "./stack-traces.js";

export interface LoaderOptions extends SourceTreeOptions {
  /** False leaves loading to Node and to the loaders in `nodeargs`. */
  readonly transform: boolean;
  /** The copy of Purlin that serves all imports of an SDK. */
  readonly sdkRoot?: string;
}

type Loaded = Modules.Loaded;

export interface Loader {
  readonly tree: SourceTree;
  /** Does what it can for a later `load` without running the file. */
  warmUp(file: string): void;
  load(file: string): Promise<Loaded>;
}

async function loadWithNode(file: string, tree: SourceTree): Promise<Loaded> {
  if (!tree.isEsModule(file)) return { exports: require(file) };
  const { importNatively } = await import("./instantiate.js");
  return { exports: fromNamespace(await importNatively(pathToFileURL(file).href, file)) };
}

/** What `"ts-node": { "require": [...] }` lists. The loader itself does the work of `tsconfig-paths`. */
function preloadForTsNode(tree: SourceTree): void {
  const tsconfig = tree.projectTsconfig();
  for (const name of [tsconfig?.tsNode.require ?? []].flat()) {
    if (!name.startsWith("tsconfig-paths/")) createRequire(tsconfig!.path)(name);
  }
}

export function installLoader(options: LoaderOptions): Loader {
  const tree = new SourceTree(options);
  let made: Modules.ModuleRunner | undefined;
  // A program in plain CommonJS never needs it.
  const runner = (): Modules.ModuleRunner =>
    (made ??= new (require("./modules.js") as typeof Modules).ModuleRunner(tree));
  if (options.transform) {
    hookResolution(tree);
    hookRequire(tree, (module) => runner().runNow(module));
  }
  if (options.sdkRoot) aliasSdk(options.sdkRoot);
  return {
    tree,
    warmUp(file) {
      try {
        if (options.transform && tree.needsTransform(file)) runner().compiler.compile(file);
      } catch {
        // `load` meets the same error, when there is an engine to report it to.
      }
    },
    async load(file) {
      if (!options.transform) return loadWithNode(file, tree);
      mapStackTraces();
      if (isTypeScript(file)) preloadForTsNode(tree);
      try {
        return tree.needsTransform(file) ? await runner().importFile(file) : { exports: createRequire(file)(file) };
      } finally {
        made?.compiler.rest();
      }
    },
  };
}
