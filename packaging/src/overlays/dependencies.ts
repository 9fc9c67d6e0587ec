import { isBuiltin } from "node:module";
import type { Runtime } from "@purlin/codegen";
import { nearestPackage, packageNameOf } from "@purlin/langhost";
import { UserError } from "../error-codes.js";
import type { ProviderManifest } from "../inference/folder.js";
import { isLocalRange, publishedRange } from "../inference/installed-sdks.js";
import type { PackageManifest, Ranges } from "../packages/package-manifest.js";
import type { PackageFiles } from "../packages/source.js";

const PACKAGE_IMPORT = /(?:\brequire\(|^(?:import|export|\}).* from |\bimport\(|^import )["']([^."'][^"']*)["']/gm;

/** An example in a doc comment imports nothing. */
function withoutComments(code: string): string {
  return code.replace(/^\s*(\/\/|\/\*|\*).*$/gm, "");
}

/** The packages that the overlay imports and the package lacks get the author's ranges. */
export function addedDependencies(
  compiled: PackageFiles,
  manifest: PackageManifest,
  folder: string,
  runtime: Runtime,
): Ranges {
  const author = (nearestPackage(folder)?.manifest ?? {}) as ProviderManifest;
  const ranges = { ...author.devDependencies, ...author.peerDependencies, ...author.dependencies };
  const peers = Object.entries(manifest.peerDependencies ?? {}).filter(([, range]) => range !== "*");
  const known = [manifest.name, runtime, ...Object.keys(manifest.dependencies ?? {}), ...peers.map(([name]) => name)];
  const added: Ranges = {};
  for (const [path, { content }] of [...compiled].filter(([name]) => /\.[jt]s$/.test(name))) {
    for (const [, specifier = ""] of withoutComments(String(content)).matchAll(PACKAGE_IMPORT)) {
      const name = packageNameOf(specifier);
      if (isBuiltin(specifier) || known.includes(name)) continue;
      const range = name === "purlin" ? undefined : ranges[name];
      if (range === undefined || isLocalRange(range)) {
        throw new UserError(`The overlay's ${path} imports ${specifier}, which its users would not have.`, {
          code: "overlay/undeclared-dependency",
          fix: `Give ${name} a range from a registry, in your package.json or under language.nodejs.dependencies in the schema.`,
        });
      }
      added[name] = publishedRange(name, range, folder);
    }
  }
  return added;
}
