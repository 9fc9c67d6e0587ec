// Finding and reading hundreds of small files is most of a short command, and so is compiling one large file. So the
// CLI is built as one file for each folder of source, and a command reads only those that it uses.
import { basename, posix } from "node:path";
import { build, type BuildOptions, type Metafile, type Plugin } from "esbuild";
import { withLazyExports } from "./lazy-exports.js";
import { relativeSpecifier, type Output } from "./output.js";

const CLI = "cli/src/index.js";
const [MODULE, PART, ELSEWHERE] = ["dist", "part", "elsewhere"];
const OPTIONS = { bundle: true, platform: "node", write: false, logLevel: "error" } as const satisfies BuildOptions;

/** The file that holds a module: `deploy/engine/src/steps/apply.js` is in `cli/src/deploy-engine-steps.js`. */
function partOf(file: string): string {
  const folders = posix.dirname(file).split("/");
  const name = folders.slice(0, folders.indexOf("src") + 2).filter((folder) => folder !== "src");
  return `cli/src/${name.join("-")}.js`;
}

function lookUp(file: string): string {
  return `module.exports = require("${relativeSpecifier(CLI, partOf(file))}")[${JSON.stringify(file)}]();`;
}

/** A module still runs only when it is first required. */
function tableOf(files: readonly string[]): string {
  const rows = files.map((file) => `${JSON.stringify(file)}: () => require("/${file}"),`);
  return `module.exports = {\n${rows.join("\n")}\n};`;
}

/** Without `parts`, all goes in one file. Libraries, and large files that few commands need, stay where they are. */
function compiledFiles(output: Output, parts?: ReadonlyMap<string, readonly string[]>): Plugin {
  return {
    name: "compiled-files",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path, importer, kind, namespace }) => {
        if (kind === "entry-point") return { path, namespace: parts ? PART : MODULE };
        if (namespace === PART) return { path: path.slice(1), namespace: MODULE };
        if (namespace === ELSEWHERE || !path.startsWith(".")) return { path, external: true };
        const file = posix.join(posix.dirname(importer), path);
        if (file.endsWith(".built.js")) return { path: relativeSpecifier(CLI, file), external: true };
        return { path: file, namespace: parts && partOf(file) !== partOf(importer) ? ELSEWHERE : MODULE };
      });
      bundler.onLoad({ filter: /./, namespace: PART }, ({ path }) => ({ contents: tableOf(parts!.get(path)!) }));
      bundler.onLoad({ filter: /./, namespace: ELSEWHERE }, ({ path }) => ({ contents: lookUp(path) }));
      bundler.onLoad({ filter: /./, namespace: MODULE }, ({ path }) => {
        const text = String(output.get(path));
        return path.endsWith(".json") ? { contents: text, loader: "json" } : { contents: withLazyExports(text) };
      });
    },
  };
}

/** For each part, the modules by which it is entered. */
function entriesByPart({ inputs }: Metafile): Map<string, string[]> {
  const fileOf = (input: string): string => input.slice(MODULE.length + 1);
  const entered = Object.entries(inputs).flatMap(([importer, { imports }]) =>
    imports
      .filter(({ external }) => !external)
      .map(({ path }) => fileOf(path))
      .filter((file) => partOf(file) !== partOf(fileOf(importer))),
  );
  const parts = new Map<string, string[]>();
  for (const file of new Set([CLI, ...entered].toSorted())) {
    parts.set(partOf(file), [...(parts.get(partOf(file)) ?? []), file]);
  }
  return parts;
}

export async function bundleCli(output: Output): Promise<void> {
  const whole = await build({ ...OPTIONS, entryPoints: [CLI], metafile: true, plugins: [compiledFiles(output)] });
  const parts = entriesByPart(whole.metafile);
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: [...parts.keys()].map((part) => ({ in: part, out: posix.basename(part, ".js") })),
    outdir: "/",
    minifyWhitespace: true,
    lineLimit: 200,
    plugins: [compiledFiles(output, parts)],
  });
  for (const file of output.keys()) {
    if (file.startsWith("cli/")) output.delete(file);
  }
  for (const { path, contents } of outputFiles) output.set(`cli/src/${basename(path)}`, Buffer.from(contents));
  output.set(CLI, Buffer.from(lookUp(CLI)));
}
