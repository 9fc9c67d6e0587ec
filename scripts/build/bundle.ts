// Finding and reading hundreds of small files is most of a short command, so the CLI is built as one.
import { posix } from "node:path";
import { build, type Plugin } from "esbuild";
import { relativeSpecifier, type Output } from "./output.js";

const CLI = "cli/src/index.js";
const NAMESPACE = "dist";

/** Libraries, and large files that few commands need, stay where they are. */
function compiledFiles(output: Output): Plugin {
  return {
    name: "compiled-files",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path, importer, kind }) => {
        if (kind === "entry-point") return { path, namespace: NAMESPACE };
        if (!path.startsWith(".")) return { path, external: true };
        const file = posix.join(posix.dirname(importer), path);
        if (file.endsWith(".built.js")) return { path: relativeSpecifier(CLI, file), external: true };
        return { path: file, namespace: NAMESPACE };
      });
      bundler.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => {
        return { contents: output.get(path), loader: path.endsWith(".json") ? "json" : "js" };
      });
    },
  };
}

/** Each module in the bundle still runs only when it is first required. */
export async function bundleCli(output: Output): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: [CLI],
    bundle: true,
    platform: "node",
    minifyWhitespace: true,
    lineLimit: 200,
    write: false,
    logLevel: "error",
    plugins: [compiledFiles(output)],
  });
  for (const file of output.keys()) {
    if (file.startsWith("cli/")) output.delete(file);
  }
  output.set(CLI, Buffer.from(outputFiles[0]!.contents));
}
