// Yarn's Plug'n'Play, where packages stay in archives and `.pnp.cjs` says which is where.
import Module, { createRequire } from "node:module";
import { join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { ancestors } from "@purlin/support";
import { isFile, isFolder } from "./files.js";

interface PnpApi {
  resolveToUnqualified(request: string, issuer: string): string | null;
}

function pnpApiFor(folder: string): PnpApi | undefined {
  const { findPnpApi } = Module as { findPnpApi?: (path: string) => PnpApi | null };
  return findPnpApi?.(folder + sep) ?? undefined;
}

/** The folder with `.pnp.cjs`, unless a nearer one was installed in the ordinary way. */
export function pnpRoot(folder: string): string | undefined {
  const hasManifest = (candidate: string): boolean => isFile(join(candidate, ".pnp.cjs"));
  const hasLockFile = (candidate: string): boolean =>
    ["package-lock.json", "pnpm-lock.yaml", "yarn.lock"].some((name) => isFile(join(candidate, name)));
  const root = ancestors(folder).find((candidate) => hasManifest(candidate) || hasLockFile(candidate));
  return root !== undefined && hasManifest(root) ? root : undefined;
}

/** Lets this process read the project's packages, if Yarn has not started it. */
export function enterPlugAndPlay(folder: string): void {
  const root = process.versions["pnp"] ? undefined : pnpRoot(folder);
  if (root) (createRequire(root + sep)("./.pnp.cjs") as { setup(): void }).setup();
}

/** The same for another Node process. */
export function plugAndPlayArguments(folder: string, nodeOptions: string = ""): string[] {
  const root = pnpRoot(folder);
  if (!root || nodeOptions.includes(join(root, ".pnp.cjs"))) return [];
  const hooks = join(root, ".pnp.loader.mjs");
  const forEsModules = isFile(hooks) ? ["--experimental-loader", pathToFileURL(hooks).href] : [];
  return ["--require", join(root, ".pnp.cjs"), ...forEsModules];
}

/** Nothing where Plug'n'Play is not in use, or code in `folder` may not import the package. */
export function packageFolderByPnp(name: string, folder: string): string | undefined {
  try {
    const manifest = pnpApiFor(folder)?.resolveToUnqualified(`${name}/package.json`, folder + sep);
    return manifest && isFolder(resolve(manifest, "..")) ? resolve(manifest, "..") : undefined;
  } catch {
    return undefined;
  }
}
