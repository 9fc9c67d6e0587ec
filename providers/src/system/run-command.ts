import { messageOf, shorten, shortenLines } from "@purlin/support";
import { describeExit, spawnSupervised, type Environment } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import type { CommandLine } from "./command-line.js";
import { folderIdentity } from "./origins.js";
import { PrintedStream } from "./printed.js";

export interface Printed {
  stdout: string;
  stderr: string;
}

export interface CommandRun {
  readonly line: CommandLine;
  readonly cwd: string;
  readonly env: Environment;
  readonly stdin: string | undefined;
  /** Ends the command. */
  readonly signal: AbortSignal;
  readonly mask: (text: string) => string;
  /** Without it, nothing that the command left in the background is waited for. */
  readonly needsOutput: boolean;
}

/** A command that succeeded: all that it printed, or why that cannot be had. */
export type CommandResult = { readonly printed: Printed } | { readonly flaw: string };

const SHOWN_LINES = 30;
const LONGEST_LINE = 2000;
/** For a child that still prints after the command has ended, such as `tee` in a process substitution. */
const BACKGROUND_WAIT_MS = 10_000;

function failed(what: string, masked: string): UserError {
  const lines = shortenLines(masked.trim().split("\n"), SHOWN_LINES).map((line) => shorten(line, LONGEST_LINE));
  const quoted = lines[0] === "" ? "" : ` It printed:\n${lines.join("\n")}`;
  return new UserError(`The command ${what}${quoted}`, { code: "system/command-failed" });
}

function withoutFinalNewline(stream: PrintedStream): string {
  return stream.text().replace(/\r?\n$/, "");
}

export async function runCommand(run: CommandRun): Promise<CommandResult> {
  const { line, cwd, signal } = run;
  if (!folderIdentity(cwd)) {
    throw new UserError(`The command's folder, ${cwd}, does not exist.`, { code: "system/no-dir" });
  }
  signal.throwIfAborted();
  const { child, exited } = spawnSupervised(line.words[0]!, line.words.slice(1), {
    cwd,
    env: { ...run.env, ...line.env },
    stdio: "pipe",
    keepDescendants: true,
    lastOutputMs: run.needsOutput ? BACKGROUND_WAIT_MS : undefined,
    signal,
  });
  // A command that is told to stop may still exit with 0, half done.
  let wasStopped = false;
  child.on("exit", () => (wasStopped = signal.aborted));
  // A command may end without reading its input.
  child.stdin!.on("error", () => {}).end(run.stdin);
  const stdout = new PrintedStream("standard output", child.stdout!);
  const stderr = new PrintedStream("standard error", child.stderr!);
  const exit = await exited;
  if (exit.code !== 0 || wasStopped) {
    const what = wasStopped ? `was stopped. ${messageOf(signal.reason)}` : `${describeExit(exit)}.`;
    throw failed(what, run.mask(stderr.text().trim() ? stderr.text() : stdout.text()));
  }
  const flaw = stdout.flaw() ?? stderr.flaw();
  return flaw ? { flaw } : { printed: { stdout: withoutFinalNewline(stdout), stderr: withoutFinalNewline(stderr) } };
}
