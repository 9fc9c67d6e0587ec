// Keeps the meaning that each module of a provider has when it runs from its source.
import { readFileSync } from "node:fs";
import { dirname, posix, relative, sep } from "node:path";
import { nearestPackage } from "@purlin/langhost";
import type { TypeRemover } from "@purlin/langhost/compile/for-bundler";
import type { Plugin } from "esbuild";
import { BUILT } from "./layout.js";
import { neededPaths } from "./needed-paths.js";

/** What the modules expect to find around them. */
export interface Surroundings {
  /** The folders of the packages whose code asks where it is, with the path of each under the provider's folder. */
  readonly places: Map<string, string>;
  /** The paths on disk that the provider's own modules spell out. */
  readonly needed: Set<string>;
}

const HERE = "__purlinHere";
const RESOLVE = "__purlinResolve";

export const PLACE_NAMES = {
  __dirname: `${HERE}.dirname`,
  __filename: `${HERE}.filename`,
  "import.meta.dirname": `${HERE}.dirname`,
  "import.meta.filename": `${HERE}.filename`,
  "import.meta.url": `${HERE}.url`,
  "require.resolve": RESOLVE,
};

const ASKS_FOR_PLACE = /\b(__dirname|__filename|import\.meta\.(url|dirname|filename))\b|\brequire\.resolve\(\s*["'`]\./;

/** Defines the function that gives a module its own place in the package. `bundleFile` is an expression. */
export function placesBanner(bundleFile: string): string {
  return `var ${RESOLVE} = require.resolve;
const __purlinPlace = ((root) => (path) => {
  const filename = require("node:path").join(root, path);
  const { resolve } = require("node:module").createRequire(filename);
  return { resolve, filename, dirname: require("node:path").dirname(filename), url: require("node:url").pathToFileURL(filename).href };
})(require("node:path").join(${bundleFile}, "../.."));`;
}

function innerPath(folder: string, file: string): string | undefined {
  const path = relative(folder, file).split(sep);
  return path[0] === ".." || path.includes("node_modules") ? undefined : path.join("/");
}

/** A package.json that only sets `type` does not start a package. */
function owningPackage(folder: string): { folder: string; label: string } | undefined {
  const found = nearestPackage(folder);
  const { name, version = "0.0.0" } = found?.manifest ?? {};
  if (found && name) return { folder: found.folder, label: `${name}@${version}` };
  return found && dirname(found.folder) !== found.folder ? owningPackage(dirname(found.folder)) : undefined;
}

/** The module's path under the provider's folder in the package. Its package is noted in `places`. */
function placeOf(file: string, folder: string, places: Map<string, string>): string {
  const own = innerPath(folder, file);
  if (own !== undefined) {
    places.set(folder, "");
    return own;
  }
  const owner = owningPackage(dirname(file));
  // Nothing says which files belong to a module that lies loose, or in a package around the provider.
  if (!owner || innerPath(owner.folder, folder) !== undefined) {
    throw new Error(
      `${file} looks for files beside itself, but is not in the provider's folder or in a package of its own`,
    );
  }
  const home = posix.join(BUILT, "packages", owner.label);
  places.set(owner.folder, home);
  return posix.join(home, innerPath(owner.folder, file)!);
}

function placePrefix(place: string): string {
  return `const ${HERE} = __purlinPlace(${JSON.stringify(place)}), ${RESOLVE} = ${HERE}.resolve;`;
}

export function loadModules(folder: string, { places, needed }: Surroundings, typeScript: TypeRemover): Plugin {
  return {
    name: "modules",
    setup(bundler) {
      bundler.onLoad({ filter: /(\.[cm]?[jt]sx?|pulumi-resource-[\w-]+)$/, namespace: "file" }, ({ path }) => {
        const code = /\.[cm]?tsx?$/.test(path) ? typeScript.compile(path) : readFileSync(path, "utf8");
        const place = ASKS_FOR_PLACE.test(code) ? placeOf(path, folder, places) : undefined;
        const prefix = place === undefined ? "" : placePrefix(place);
        if (place !== undefined && innerPath(folder, path))
          for (const file of neededPaths(path, code)) needed.add(file);
        return { contents: prefix + code.replace(/^\uFEFF?#!/, "//"), loader: path.endsWith(".jsx") ? "jsx" : "js" };
      });
    },
  };
}
