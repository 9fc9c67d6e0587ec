import { resolve } from "node:path";
import { packagePath, requirePackageFiles } from "@purlin/support";
import type { LoaderOptions } from "../loader/index.js";
import { locateProgram } from "../location.js";
import { declaredDependencies, nearestPackage } from "../manifest.js";
import { enterPlugAndPlay, plugAndPlayArguments } from "../plug-and-play.js";
import type { Command } from "../types.js";
import { findEntry } from "./entry.js";
import { nodeArguments, readNodeOptions } from "./options.js";
import { chooseSdk } from "./sdk.js";

export interface NodePluginSpec {
  /** The folder or the entry file of a provider or policy pack in JavaScript or TypeScript. */
  readonly path: string;
  /** The runtime options of its `PulumiPlugin.yaml` or `PulumiPolicy.yaml`. */
  readonly options?: Readonly<Record<string, unknown>>;
  /** A CommonJS file that exports `main({ directory, entry, load, args })` and is called in place of the entry. */
  readonly driver?: string;
  /** Fails the plugin if it loads compiled JavaScript whose source has changed since. */
  readonly refusesStaleOutput?: boolean;
}

export interface PluginSetup extends LoaderOptions, Pick<NodePluginSpec, "driver" | "refusesStaleOutput"> {
  readonly entry: string;
}

/** Runs a plugin through the loader of programs. Arguments added after the command's own are its `process.argv`. */
export function nodePluginCommand({ path, options: given, driver, refusesStaleOutput }: NodePluginSpec): Command {
  const options = readNodeOptions(given);
  const { programDir, entryPoint } = locateProgram({ projectDir: "/", main: resolve(path) });
  requirePackageFiles("Running a plugin from its source", programDir);
  enterPlugAndPlay(programDir);
  const owner = nearestPackage(programDir);
  // The published policy library reaches into the published SDK's private files.
  const needsPublished = owner && declaredDependencies(owner.manifest).includes("@pulumi/policy");
  const sdk = needsPublished && !options.sdk ? undefined : chooseSdk(programDir, options.sdk);
  const setup: PluginSetup = {
    projectDir: owner?.folder ?? programDir,
    programDir,
    entry: findEntry(programDir, entryPoint, options.typescript !== false),
    transform: options.typescript !== false,
    tsconfig: options.tsconfig && resolve(programDir, options.tsconfig),
    sdkRoot: sdk?.kind === "purlin" ? sdk.root : undefined,
    driver,
    refusesStaleOutput,
  };
  const script = packagePath("dist/langhost/src/cmd/plugin.js");
  return {
    file: process.execPath,
    args: [...plugAndPlayArguments(programDir), ...nodeArguments(options), script, JSON.stringify(setup)],
  };
}
