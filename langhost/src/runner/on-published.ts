// Runs a program on the published SDK, through its `cmd/run`, which is told that our stand-in is the program.
import { join } from "node:path";
import { packagePath } from "@purlin/support";
import { Module } from "../loader/node-internals.js";
import { describeThrown } from "./describe-thrown.js";
import { runEnvironment } from "./environment.js";
import type { ProgramSetup, RunRequest } from "./messages.js";
import { hideFromClosures } from "./published-closures.js";
import { guardPublishedOutputs } from "./published-outputs.js";
import { guardPublishedSecrets, type PublishedSdk } from "./published-secrets.js";

/** The SDK prints only the message of a `RunError`. Others it colours, which can take minutes on Node 20. */
function markAsRunError(error: unknown): void {
  if (!(error instanceof Error) || "__pulumiRunError" in error) return;
  const isResourceError = "__pulumResourceError" in error || "__pulumiResourceError" in error;
  if (isResourceError && "hideStack" in error && error.hideStack) return;
  const text = describeThrown(error);
  const mark = isResourceError ? "hideStack" : "__pulumiRunError";
  for (const [name, value] of Object.entries({ message: text, stack: text, [mark]: true })) {
    Reflect.defineProperty(error, name, { value });
  }
}

function flagsFor(request: RunRequest, { projectDir, programDir }: ProgramSetup): string[] {
  const { monitorAddress: monitor, engineAddress: engine, organization, project, stack, parallel } = request;
  const flags = { monitor, engine, organization, project, stack, parallel, pwd: programDir };
  return [
    ...(request.dryRun ? ["--dry-run"] : []),
    ...Object.entries({ ...flags, "root-directory": projectDir }).map(([name, value]) => `--${name}=${value}`),
  ];
}

/** Calls `onEnd` as the process exits, unless the program was cut short. */
export function runOnPublished(
  setup: ProgramSetup,
  request: RunRequest,
  program: () => Promise<unknown>,
  onEnd: (succeeded: boolean) => void,
): void {
  let hasSettled = false;
  let hasDrained = false;
  let hasFailed = false;
  const onError = (error: unknown): void => {
    hasFailed = true;
    markAsRunError(error);
  };
  process.on("uncaughtException", onError).on("unhandledRejection", onError);
  process.on("beforeExit", () => {
    hasDrained = true;
    if (hasSettled || hasFailed) return;
    // Without an error the SDK would now tell the engine to delete all that the program did not reach.
    const stalled = new Error("The program awaits a promise that never settles, so it did not run to its end.");
    setImmediate(() => process.emit("uncaughtException", Object.assign(stalled, { __pulumiRunError: true })));
  });
  process.on("exit", (code) => {
    if (hasFailed) onEnd(false);
    else if (hasDrained && code === 0) onEnd(true);
  });

  const standIn = packagePath("dist/langhost/src/cmd/program.js");
  Module._cache[standIn]!.exports = (): Promise<unknown> => {
    hideFromClosures(setup.sdk.root, () => {
      guardPublishedSecrets(require(setup.sdk.root) as PublishedSdk, request.monitorAddress);
      guardPublishedOutputs(setup.sdk.root, request.monitorAddress);
    });
    return program().finally(() => (hasSettled = true));
  };
  Object.assign(process.env, runEnvironment(request, setup.projectDir));
  const runner = require.resolve(join(setup.sdk.root, "cmd/run"));
  process.argv = [process.execPath, runner, ...flagsFor(request, setup), standIn];
  require(runner);
}
