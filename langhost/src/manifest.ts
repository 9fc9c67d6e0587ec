import { realpathSync } from "node:fs";
import { join } from "node:path";
import { readJsonObject } from "@purlin/support/files";
import { ancestors } from "@purlin/support";
import { isFile } from "./files.js";
import { packageFolderByPnp } from "./plug-and-play.js";

export const SDK_NAMES: readonly string[] = ["purlin", "@pulumi/pulumi"];

/** What makes a plugin serve the package of this name and version. */
export interface PackageParameter {
  readonly name?: string;
  readonly version?: string;
  /** Base64. */
  readonly value?: string;
}

/** The fields of `package.json` that we read. A user wrote it, so any of them may have another type. */
export interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly type?: string;
  readonly main?: unknown;
  readonly exports?: unknown;
  readonly imports?: unknown;
  readonly packageManager?: unknown;
  readonly workspaces?: unknown;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
  readonly peerDependencies?: Readonly<Record<string, string>>;
  readonly pulumi?: {
    readonly resource?: boolean;
    readonly name?: string;
    readonly version?: string;
    readonly server?: string;
    readonly parameterization?: PackageParameter;
    readonly extensionParameterization?: PackageParameter;
  };
}

export interface Package {
  readonly folder: string;
  readonly manifest: Manifest;
}

export function packageAt(folder: string): Package | undefined {
  const file = join(folder, "package.json");
  return isFile(file) ? { folder, manifest: readJsonObject(file, "program/manifest") } : undefined;
}

/** The package that a folder belongs to. */
export function nearestPackage(folder: string): Package | undefined {
  const found = ancestors(folder).find((candidate) => isFile(join(candidate, "package.json")));
  return found === undefined ? undefined : packageAt(found);
}

/** The package that code in `folder` gets by this name, at its real path. */
export function installedPackage(name: string, folder: string): Package | undefined {
  const found =
    packageFolderByPnp(name, folder) ??
    ancestors(folder)
      .map((candidate) => join(candidate, "node_modules", name))
      .find((candidate) => isFile(join(candidate, "package.json")));
  return found === undefined ? undefined : packageAt(realpathSync(found));
}

export function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

export function declaredDependencies({ dependencies, devDependencies }: Manifest): string[] {
  return Object.keys({ ...dependencies, ...devDependencies });
}
