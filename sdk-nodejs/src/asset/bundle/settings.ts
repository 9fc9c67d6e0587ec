// What esbuild is asked for.
import { dirname } from "node:path";
import type { BuildOptions, Plugin } from "esbuild";
import { COMPUTED_IMPORTS } from "./messages.js";
import type { BundleOptions } from "./options.js";

type Settings = BuildOptions & { write: false; metafile: true; absWorkingDir: string; plugins: Plugin[] };

const SHIM = "purlin:module-globals";

/** Each module system lacks names that the other's packages use. What is not used is left out of the bundle. */
const SHIMS = {
  cjs: `
    import { pathToFileURL } from "node:url";
    const url = pathToFileURL(__filename).href;
    const filename = __filename;
    const dirname = __dirname;
    export { url as "import.meta.url", filename as "import.meta.filename", dirname as "import.meta.dirname" };`,
  esm: `
    import { fileURLToPath } from "node:url";
    export const __filename = fileURLToPath(import.meta.url);
    export const __dirname = fileURLToPath(new URL(".", import.meta.url)).slice(0, -1);`,
};

/** esbuild's own stand-in for `require` looks for a real one, so this cannot be injected. */
const REQUIRE_BANNER = 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';

function shimming(contents: string): Plugin {
  return {
    name: "module-globals",
    setup(build) {
      build.onResolve({ filter: /^purlin:/ }, ({ path }) => ({ path, namespace: "shim", sideEffects: false }));
      build.onLoad({ filter: /./, namespace: "shim" }, () => ({ contents }));
    },
  };
}

/** A handler that imports the program's files would declare their resources again each time that it starts. */
function refusingSdk(external: readonly string[]): Plugin {
  return {
    name: "sdk",
    setup(build) {
      build.onResolve({ filter: /^(purlin|@pulumi\/pulumi)$/ }, ({ path }) => {
        const fix = "Keep the handler's imports apart from the resources, and pass values in environment variables.";
        const text = `"${path}" works only in a deployment.\n  ${fix}`;
        return external.includes(path) ? undefined : { errors: [{ text }] };
      });
    },
  };
}

export function fileNameOf({ fileName, format }: BundleOptions): string {
  return fileName ?? (format === "esm" ? "index.mjs" : "index.js");
}

/** `entry` is a real, absolute path. */
export function settingsFor(entry: string, options: BundleOptions): Settings {
  const { format = "cjs", platform = "node", target = "node20", external = [] } = options;
  const isNode = platform === "node";
  return {
    entryPoints: [entry],
    absWorkingDir: dirname(entry),
    // Nothing is written. Beside the entry, the source map's paths start there, and no source has this name.
    outfile: "bundle.purlin.js",
    write: false,
    metafile: true,
    logLevel: "silent",
    logOverride: Object.fromEntries(COMPUTED_IMPORTS.map((id) => [id, "warning"])),
    bundle: true,
    format,
    platform,
    target,
    external: [...external],
    define: options.define,
    loader: options.loader,
    sourcemap: options.sourceMap ? "external" : false,
    sourcesContent: false,
    // Paths show in esbuild's comments and in the names that it makes up, unless both are minified.
    minifyWhitespace: true,
    minifyIdentifiers: true,
    keepNames: true,
    lineLimit: 200,
    banner: isNode && format === "esm" ? { js: REQUIRE_BANNER } : undefined,
    inject: isNode ? [SHIM] : [],
    plugins: [shimming(SHIMS[format]), refusingSdk(external)],
  };
}
