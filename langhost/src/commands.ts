import type { ChildProcess } from "node:child_process";
import { basename } from "node:path";
import { describeExit, findExecutable, spawnSupervised } from "@purlin/support/processes";
import type { Environment, ProcessExit, SuperviseOptions } from "@purlin/support/processes";
import { UserError } from "./error-codes.js";
import type { OutputSink } from "./types.js";

export function forwardOutput(child: ChildProcess, onOutput: OutputSink): void {
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.setEncoding("utf8").on("data", (text: string) => onOutput(stream, text));
  }
}

/** Runs a process to its end, and passes on what it prints as it comes. */
export function runStreaming(
  file: string,
  args: readonly string[],
  options: SuperviseOptions,
  onOutput: OutputSink,
): Promise<ProcessExit> {
  const { child, exited } = spawnSupervised(file, args, options);
  forwardOutput(child, onOutput);
  return exited;
}

/** Like `runStreaming`, for a tool whose failure is an error. */
export async function runTool(...[file, args, options, onOutput]: Parameters<typeof runStreaming>): Promise<void> {
  const exit = await runStreaming(file, args, options, onOutput);
  if (exit.code === 0) return;
  throw new UserError(`\`${[basename(file), ...args].join(" ")}\` ${describeExit(exit)}.`, {
    code: "program/tool-failed",
  });
}

export function requireTool(name: string, env: Environment, fix: string): string {
  const file = findExecutable(name, env);
  if (file) return file;
  throw new UserError(`There is no \`${name}\` on PATH.`, { code: "program/tool-missing", fix });
}
