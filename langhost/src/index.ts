// Each kind of host loads only when it is used, and none loads gRPC before a program needs it.
import type { PythonEnvironment } from "./languages/python-environment.js";
import { NODE_RUNTIMES, type LanguageHost, type ProgramSpec } from "./types.js";

export { nodePluginCommand, type NodePluginSpec } from "./node/plugin-command.js";
export { packEnvironment } from "./pack-environment.js";
export * from "./types.js";

/** Picks the host for a project's runtime. It starts nothing, and throws a `UserError` for a bad runtime option. */
export async function openProgram(spec: ProgramSpec): Promise<LanguageHost> {
  if (NODE_RUNTIMES.includes(spec.runtime)) return new (await import("./node/host.js")).NodeHost(spec);
  return (await import("./languages/index.js")).openOtherLanguage(spec);
}

/** A program that is served by the `LanguageRuntime` at `address`, as `--client` names it. */
export async function openClientProgram(address: string, spec: ProgramSpec): Promise<LanguageHost> {
  return (await import("./languages/index.js")).openClient(address, spec);
}

/** A function that runs in this process, dynamic providers included. */
export async function openInlineProgram(program: () => unknown, spec: ProgramSpec): Promise<LanguageHost> {
  return new (await import("./inline/host.js")).InlineHost(program, spec);
}

/** The virtual environment of a Python project, whichever host runs its program. */
export async function openPythonEnvironment(spec: ProgramSpec): Promise<PythonEnvironment> {
  return new (await import("./languages/python-environment.js")).PythonEnvironment(spec);
}
export type { PythonEnvironment };
export { installedPackage, nearestPackage, packageNameOf, SDK_NAMES, type Package } from "./manifest.js";
export { allDependencies } from "./node/packages.js";
export { chooseSdk } from "./node/sdk.js";
export { packageManager } from "./node/install.js";
