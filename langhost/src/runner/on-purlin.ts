// Runs a program on Purlin's SDK, in a process of its own.
import { createRequire } from "node:module";
import { join } from "node:path";
import type * as SdkHost from "@purlin/sdk-nodejs/host";
import type { LiveProviders } from "../dynamic/live.js";
import { LONGEST_VARIABLE, runEnvironment } from "./environment.js";
import { ALREADY_REPORTED, HOST_EXPORT, type ProgramSetup, type RunRequest } from "./messages.js";

type SdkHostModule = Pick<typeof SdkHost, "currentRun" | "preload" | "runProgram">;

/** The project's own copy, since the program will import that one. */
function loadSdkHost(sdkRoot: string): SdkHostModule {
  return createRequire(join(sdkRoot, "package.json"))(`purlin/${HOST_EXPORT}`) as SdkHostModule;
}

/** Loads now what the run will need, while the engine is still starting. */
export function preloadSdk(sdkRoot: string): void {
  loadSdkHost(sdkRoot).preload();
}

/** Resolves with whether the program succeeded. A failure has been logged to the engine. */
export async function runOnPurlin(
  setup: ProgramSetup,
  request: RunRequest,
  program: () => Promise<unknown>,
  providers?: LiveProviders,
): Promise<boolean> {
  for (const [name, value] of Object.entries(runEnvironment(request, setup.projectDir))) {
    if (Buffer.byteLength(value) < LONGEST_VARIABLE) process.env[name] = value;
    else delete process.env[name];
  }
  const { runProgram, currentRun } = loadSdkHost(setup.sdk.root);
  const settings: SdkHost.RunSettings = {
    project: request.project,
    stack: request.stack,
    organization: request.organization,
    rootDirectory: setup.projectDir,
    dryRun: request.dryRun,
    parallel: request.parallel,
    config: request.config.values,
    configSecretKeys: request.config.secretKeys,
    monitor: request.monitorAddress,
    engine: request.engineAddress || undefined,
    ownsProcess: true,
  };
  const { succeeded } = await runProgram(settings, () => {
    providers?.collectFrom(currentRun());
    return program();
  });
  return succeeded;
}

/** Pipes are asynchronous, and `process.exit` drops what they still hold. */
export async function exitAfterFlush(succeeded: boolean): Promise<never> {
  const streams = [process.stdout, process.stderr];
  await Promise.all(streams.map((stream) => new Promise((resolve) => stream.write("", resolve))));
  return process.exit(succeeded ? process.exitCode : ALREADY_REPORTED);
}
