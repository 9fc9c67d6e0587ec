import { closeSync } from "node:fs";
import { parse } from "node:path";
import { errorCode } from "@purlin/support";
import { rootCommand } from "./command-table.js";
import { runCli } from "./dispatch/run-cli.js";
import { Output } from "./kit/output.js";

// For running command lines inside a process, and for walking the table of commands.
export { globalFlags } from "./dispatch/global-flags.js";
export { loadCommand, resolveCommand } from "./dispatch/resolve.js";
export { flagName } from "./kit/flags.js";
export { Output, rootCommand, runCli };

/** Runs the command line of this process, and ends the process. */
export async function main(): Promise<void> {
  const stdout = new Output(() => process.stdout, 1);
  const stderr = new Output(() => process.stderr, 2);
  // If the event loop empties while a command still waits, that must not look like success.
  process.exitCode = 1;
  const code = await runCli(rootCommand, process.argv.slice(2), {
    env: process.env,
    // Resolved later, where a folder that has been deleted gets a plain error.
    cwd: ".",
    programName: parse(process.argv[1] ?? "").name,
    stdout,
    stderr,
    stdin: () => process.stdin,
  });
  const lostOutput = await stdout.flush();
  if (lostOutput) stderr.write(`error: The output could not be written: ${lostOutput.message}\n`);
  const failures = [lostOutput, await stderr.flush()];
  // Node crashes as it exits if it cannot restore a terminal, as when its window has been closed.
  if (failures.some((failure) => errorCode(failure) === "EIO")) [0, 1, 2].forEach((stream) => closeSync(stream));
  // A client's idle connection must not keep a finished command alive.
  process.exit(lostOutput ? 1 : code);
}
