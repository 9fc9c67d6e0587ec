import { resolve } from "node:path";
import { UserError } from "@purlin/support";
import { describeExit, spawnSupervised } from "@purlin/support/processes";
import { inspect } from "./paths.js";
import type { Surroundings } from "./surroundings.js";

export interface CommandSettings {
  dir?: string;
  environment?: Record<string, string>;
  interpreter?: string[];
  stdin?: string;
}

export interface Printed {
  stdout: string;
  stderr: string;
}

export interface CommandRun extends CommandSettings {
  readonly script: string;
  readonly timeoutSeconds: number | undefined;
}

const MOST_OUTPUT_CHARACTERS = 16 * 1024 * 1024;
const SHOWN_LINES = 30;
const SCRIPT_VARIABLE = "PURLIN_COMMAND";

/** Any user of the machine can read a process's arguments, so the default shell gets the script another way. */
function commandLine({ script, interpreter }: CommandRun): { words: string[]; env?: Record<string, string> } {
  if (interpreter) return { words: [...interpreter, script] };
  if (process.platform === "win32") return { words: ["cmd", "/C", script] };
  return {
    words: ["/bin/sh", "-c", `eval "unset ${SCRIPT_VARIABLE}; $${SCRIPT_VARIABLE}"`],
    env: { [SCRIPT_VARIABLE]: script },
  };
}

function failed(what: string, { stdout, stderr }: Printed): UserError {
  const lines = (stderr.trim() || stdout.trim()).split("\n");
  const quoted = lines[0] === "" ? "" : ` It printed:\n${lines.slice(-SHOWN_LINES).join("\n")}`;
  return new UserError(`The command ${what}.${quoted}`, { code: "system/command-failed" });
}

/** A cancelled run lets the command finish, since half of it could be worse than all or none. */
export async function runCommand(run: CommandRun, surroundings: Surroundings): Promise<Printed> {
  const cwd = resolve(surroundings.cwd, run.dir ?? ".");
  if (!inspect(`${cwd}/.`))
    throw new UserError(`The command's folder, ${cwd}, does not exist.`, { code: "system/no-dir" });
  const { words, env } = commandLine(run);
  const signal = run.timeoutSeconds ? AbortSignal.timeout(Math.ceil(run.timeoutSeconds * 1000)) : undefined;
  const command = spawnSupervised(words[0]!, words.slice(1), {
    cwd,
    env: { ...surroundings.env, ...run.environment, ...env },
    stdio: "pipe",
    keepDescendants: true,
    signal,
  });
  // A command may end without reading its input.
  command.child.stdin?.on("error", () => {}).end(run.stdin);
  const printed: Printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    command.child[stream]?.setEncoding("utf8").on("data", (text: string) => {
      printed[stream] += text.slice(0, MOST_OUTPUT_CHARACTERS - printed[stream].length);
    });
  }
  const onStopped = (): void => void command.stop();
  surroundings.stopped?.addEventListener("abort", onStopped);
  const exit = await command.exited;
  surroundings.stopped?.removeEventListener("abort", onStopped);
  if (exit.code === 0)
    return { stdout: printed.stdout.replace(/\r?\n$/, ""), stderr: printed.stderr.replace(/\r?\n$/, "") };
  throw failed(signal?.aborted ? `did not finish within ${run.timeoutSeconds} seconds` : describeExit(exit), printed);
}
