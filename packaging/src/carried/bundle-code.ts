// Packs a provider's code into one script.
import { isBuiltin } from "node:module";
import { join, resolve } from "node:path";
import { packageNameOf, SDK_NAMES } from "@purlin/langhost";
import { TypeRemover } from "@purlin/langhost/compile/for-bundler";
import { isUserError } from "@purlin/support";
import { build, type BuildFailure, type BuildOptions, type Plugin } from "esbuild";
import { UserError } from "../error-codes.js";
import { manifestOf } from "../inference/folder.js";
import type { Dependencies } from "./dependencies.js";
import { loadModules, PLACE_NAMES, placesBanner, type Surroundings } from "./modules.js";

export interface BundledCode extends Surroundings {
  readonly name: "code.cjs" | "code.mjs";
  readonly code: string;
  /** The modules of either SDK that it imports, such as `purlin/system`. */
  readonly sdkImports: ReadonlySet<string>;
}

const SDK_NAMESPACE = "sdk";

const FORMATS: Record<BundledCode["name"], BuildOptions> = {
  "code.cjs": { format: "cjs", banner: { js: `"use strict";\n${placesBanner("__filename")}` } },
  "code.mjs": {
    format: "esm",
    banner: {
      js: [
        'import * as __purlinModule from "node:module";',
        "const require = __purlinModule.createRequire(import.meta.url);",
        placesBanner('require("node:url").fileURLToPath(import.meta.url)'),
      ].join("\n"),
    },
  },
};

/** An SDK is loaded with `require` in either format, because that is where the launcher puts its own in place. */
function externals(dependencies: Dependencies, sdkImports: Set<string>, isEsm: boolean): Plugin {
  return {
    name: "externals",
    setup(bundler) {
      bundler.onResolve({ filter: /^[^./]/ }, ({ path, namespace, resolveDir, kind }) => {
        if (kind === "entry-point") return undefined;
        if (isBuiltin(path) || namespace === SDK_NAMESPACE) return { path, external: true };
        const name = packageNameOf(path);
        if (!SDK_NAMES.includes(name))
          return dependencies.keepOutside(name, resolveDir) ? { path, external: true } : undefined;
        sdkImports.add(path);
        return isEsm || kind === "dynamic-import" ? { path, namespace: SDK_NAMESPACE } : { path, external: true };
      });
      bundler.onLoad({ filter: /./, namespace: SDK_NAMESPACE }, ({ path }) => {
        return { contents: `module.exports = require(${JSON.stringify(path)});` };
      });
    },
  };
}

async function bundleAs(
  name: BundledCode["name"],
  folder: string,
  entry: string,
  dependencies: Dependencies,
): Promise<BundledCode> {
  const sdkImports = new Set<string>();
  const surroundings: Surroundings = { places: new Map(), needed: new Set() };
  const typeScript = new TypeRemover(folder);
  const { outputFiles } = await build({
    ...FORMATS[name],
    entryPoints: [entry],
    absWorkingDir: folder,
    bundle: true,
    platform: "node",
    target: "node20",
    define: PLACE_NAMES,
    keepNames: true,
    write: false,
    logLevel: "silent",
    plugins: [externals(dependencies, sdkImports, name === "code.mjs"), loadModules(folder, surroundings, typeScript)],
  }).finally(() => typeScript.close());
  return { name, code: outputFiles[0]!.text, sdkImports, ...surroundings };
}

function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && "errors" in error;
}

export async function bundleCode(folder: string, entry: string, dependencies: Dependencies): Promise<BundledCode> {
  try {
    if (manifestOf(folder).type === "module") return await bundleAs("code.mjs", folder, entry, dependencies);
    return await bundleAs("code.cjs", folder, entry, dependencies).catch((error: unknown) => {
      const awaitsAtTop = isBuildFailure(error) && error.errors.some(({ text }) => /top-level await/i.test(text));
      if (!awaitsAtTop) throw error;
      return bundleAs("code.mjs", folder, entry, dependencies);
    });
  } catch (error) {
    const [first] = isBuildFailure(error) ? error.errors : [];
    if (!first) throw error;
    if (isUserError(first.detail)) throw first.detail;
    throw new UserError(`The provider cannot be bundled: ${first.text.replace(/\.$/, "")}.`, {
      code: "provider/bundle",
      at: { file: first.location ? resolve(folder, first.location.file) : join(folder, "package.json") },
      fix: 'Install what it imports. List a package that cannot be bundled, such as a native one, under "dependencies".',
    });
  }
}
