// Finds compiled JavaScript that no longer says what its source does. A program that ran on it may lack resources.
import { readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { ancestors } from "@purlin/support";
import { isFile, isInNodeModules, isInside } from "../files.js";
import { isTypeScript, sourcesBeside, type SourceTree } from "./source-tree.js";
import { readTsconfig } from "./tsconfig.js";

/** Both are absolute paths. */
export interface StaleOutput {
  readonly output: string;
  readonly source: string;
}

/** A checkout writes its files one after another, in no order that means anything. */
const SAME_TIME_MS = 1000;
const COMPILER_MARK = /Object\.defineProperty\(exports, "__esModule"|^\/\/# sourceMappingURL=/m;

const BUILD_FOLDER = /^(.*)[\\/](?:dist|build|bin|lib|out)[\\/]([^\\/]+)$/;
const SOURCE_COMMENT = /^\/\/ (\S+\.[cm]?tsx?)$/gm;

const changedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function sourcesInMap(output: string): string[] {
  if (!isFile(`${output}.map`)) return [];
  const map = JSON.parse(readFileSync(`${output}.map`, "utf8")) as { sourceRoot?: string; sources: string[] };
  return map.sources.map((source) => resolve(dirname(output), map.sourceRoot ?? "", source));
}

/** A bundle may have no source map. esbuild names its sources in comments, and most builds mirror `src/`. */
function likelySources(entry: string, projectDir: string): string[] {
  const [, home, name] = BUILD_FOLDER.exec(entry) ?? [];
  const mirrored = home && name && isInside(projectDir, join(home, name)) ? sourcesBeside(join(home, "src", name)) : [];
  const named = [...readFileSync(entry, "utf8").matchAll(SOURCE_COMMENT)].map(([, path]) => resolve(projectDir, path!));
  return [...mirrored, ...named];
}

export class OutputChecker {
  /** By a folder's tsconfig.json: where it compiles to, and the folders that the sources may start from. */
  private readonly layouts = new Map<string, { outDir: string; roots: string[] } | undefined>();
  private readonly checked = new Set<string>();

  constructor(private readonly tree: SourceTree) {}

  /** Among the user's own files that this process has loaded since the last call. */
  staleAmongLoaded(entry: string): StaleOutput | undefined {
    const { tree } = this;
    for (const output of [entry, ...Object.keys(require.cache)]) {
      if (this.checked.has(output)) continue;
      this.checked.add(output);
      if (!/\.[cm]?js$/.test(output) || !tree.isOwn(output) || tree.isStored(output)) continue;
      const newest = changedAt(output) + SAME_TIME_MS;
      const sources = [...this.sourcesOf(output), ...(output === entry ? likelySources(entry, tree.projectDir) : [])];
      const source = sources.find((file) => !isInNodeModules(file) && changedAt(file) > newest);
      if (source) return { output, source };
    }
    return undefined;
  }

  private sourcesOf(output: string): string[] {
    try {
      return [
        ...sourcesBeside(output),
        ...sourcesInMap(output).filter(isTypeScript),
        ...this.sourcesByTsconfig(output),
      ];
    } catch {
      // A map or tsconfig.json that cannot be read is not needed to run the file.
      return sourcesBeside(output);
    }
  }

  private sourcesByTsconfig(output: string): string[] {
    return ancestors(dirname(output)).flatMap((folder) => {
      const layout = this.layoutOf(folder);
      if (!layout || !isInside(layout.outDir, output)) return [];
      return layout.roots.flatMap((root) => sourcesBeside(join(root, relative(layout.outDir, output))));
    });
  }

  private layoutOf(folder: string): { outDir: string; roots: string[] } | undefined {
    if (!this.layouts.has(folder)) {
      const path = join(folder, "tsconfig.json");
      const { outDir, rootDir } = (isFile(path) && readTsconfig(path, folder).config.compilerOptions) || {};
      const roots = (rootDir ? [rootDir] : [".", "src"]).map((root) => resolve(folder, root));
      this.layouts.set(folder, outDir ? { outDir: resolve(folder, outDir), roots } : undefined);
    }
    return this.layouts.get(folder);
  }
}

/** Whether the JavaScript beside a TypeScript file is only a copy of it, whatever time a checkout has given it. */
export function isCompiledFrom(output: string, source: string): boolean {
  return changedAt(output) + SAME_TIME_MS < changedAt(source) || COMPILER_MARK.test(readFileSync(output, "latin1"));
}
