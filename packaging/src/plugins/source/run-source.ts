import { spawn, type ChildProcess } from "node:child_process";
import { resolve } from "node:path";
import { nodeSourceCommand } from "./runtimes.js";

/** Starts a provider from its source, on this process's own streams. It ends by itself when this process has. */
export function runSourcePlugin(folder: string, args: readonly string[], env: NodeJS.ProcessEnv): ChildProcess {
  const command = nodeSourceCommand(resolve(folder));
  return spawn(command.file, [...command.args, ...args], { env, stdio: "inherit" });
}
