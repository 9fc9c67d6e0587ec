import { ConnectionError, isRpcError, RpcCode, socketPathOf } from "@purlin/protocol/rpc";
import { errorCode } from "@purlin/support";
import {
  readLines,
  describeExit,
  spawnSupervised,
  type ProcessExit,
  type SupervisedProcess,
} from "@purlin/support/processes";
import { readdress, routeToEngine } from "./engine-route.js";
import { UserError } from "./error-codes.js";
import { LastWords } from "./output.js";
import type { Environment, OutputStream, PluginCommand, RunningPlugin, StartOptions } from "./types.js";

const TIMEOUT_VARIABLE = "PURLIN_PLUGIN_START_TIMEOUT";
const DEFAULT_TIMEOUT_SECONDS = 60;
const LONGEST_TIMEOUT_SECONDS = 86_400;
const EXIT_WAIT_MS = 2000;
/** A plugin that answers "cancelled" is most likely alive, and a killed run has little time to save that answer. */
const ANSWERED_EXIT_WAIT_MS = 200;
const MOST_HELD_CHARACTERS = 2 ** 20;
const CRASHED = "plugin/crashed";

// .NET prints terminal progress codes even into a pipe.
// oxlint-disable-next-line no-control-regex
const PROGRESS_CODES = /\u001b\]9;4;\d;\u001b\\/g;

export function parsePort(line: string): number | undefined {
  const text = line.replace(PROGRESS_CODES, "").trim();
  const port = /^\d{1,5}$/.test(text) ? Number(text) : 0;
  return port >= 1 && port <= 65_535 ? port : undefined;
}

/** A plugin on our SDK prints the address of its private socket in place of a port. */
function parseAddress(line: string): string | undefined {
  if (socketPathOf(line)) return line.trim();
  const port = parsePort(line);
  return port === undefined ? undefined : `127.0.0.1:${port}`;
}

/** Whether a call failed because contact with the plugin was lost. What the call achieved is then not known. */
export function isPluginCrash(error: unknown): boolean {
  return errorCode(error) === CRASHED;
}

export function startTimeoutSeconds(env: Environment): number {
  const seconds = Number(env[TIMEOUT_VARIABLE] || DEFAULT_TIMEOUT_SECONDS);
  if (seconds > 0) return Math.min(seconds, LONGEST_TIMEOUT_SECONDS);
  throw new UserError(`${TIMEOUT_VARIABLE} is not a number of seconds.`, { code: "plugin/bad-timeout" });
}

export function hungOnStart(subject: string, seconds: number, printed: string = ""): UserError {
  return new UserError(`${subject} did not start within ${seconds} seconds.${printed}`, {
    code: "plugin/start-timeout",
    fix: `If it is only slow, set ${TIMEOUT_VARIABLE} to more seconds.`,
  });
}

function endedOnStart(subject: string, exit: ProcessExit, printed: string): UserError {
  const fixes: Record<string, string> = {
    EACCES: "Make the file executable.",
    ENOENT: "Check that the file, and the interpreter on its #! line, exist.",
    ENOEXEC: "Check that it was built for this machine.",
  };
  const when = exit.error ? "" : " before it was ready";
  return new UserError(`${subject} ${describeExit(exit)}${when}.${printed}`, {
    code: "plugin/start-failed",
    fix: fixes[errorCode(exit.error) ?? ""],
  });
}

function printedRubbish(subject: string, line: string): UserError {
  const shown = line.length > 200 ? `a line of ${line.length} characters` : JSON.stringify(line);
  return new UserError(`${subject} printed ${shown} where its port number should be.`, {
    code: "plugin/bad-port",
    fix: "A plugin's first line on standard output must be its port. Print anything else to standard error.",
  });
}

function after<T>(milliseconds: number, value: T): { done: Promise<T>; cancel(): void } {
  let timer: NodeJS.Timeout | undefined;
  const done = new Promise<T>((resolve) => (timer = setTimeout(resolve, milliseconds, value)));
  return { done, cancel: () => clearTimeout(timer) };
}

function spawnPlugin(command: PluginCommand, options: StartOptions, subject: string): SupervisedProcess {
  const env = { ...options.env, ...command.env };
  const args = [...command.args, options.engineAddress, ...(options.args ?? [])];
  try {
    return spawnSupervised(command.file, args, { cwd: options.cwd, env });
  } catch (error) {
    throw endedOnStart(subject, { code: null, signal: null, error: error as Error }, "");
  }
}

/** The address from the first line of standard output. Other lines go to `onLine`. */
async function awaitAddress(
  plugin: SupervisedProcess,
  { env, signal }: StartOptions,
  subject: string,
  lastWords: LastWords,
  onLine: (line: string, stream: OutputStream) => void,
): Promise<string> {
  const { stdout, stderr } = plugin.child;
  const firstLine = new Promise<string>((resolve) => {
    let seen = false;
    if (stderr) readLines(stderr, (line) => onLine(line, "stderr"));
    if (!stdout) return;
    readLines(stdout, (line) => {
      if (seen) onLine(line, "stdout");
      else resolve(line);
      seen = true;
    });
  });
  const seconds = startTimeoutSeconds(env);
  const timeout = after(seconds * 1000, undefined);
  const giveUp = (): void => void plugin.stop(0);
  signal?.addEventListener("abort", giveUp);
  const outcome = await Promise.race([firstLine, plugin.exited, timeout.done]);
  timeout.cancel();
  signal?.removeEventListener("abort", giveUp);
  signal?.throwIfAborted();
  if (outcome === undefined) throw hungOnStart(subject, seconds, lastWords.quote());
  if (typeof outcome !== "string") throw endedOnStart(subject, outcome, lastWords.quote());
  const address = parseAddress(outcome);
  if (address === undefined) throw printedRubbish(subject, outcome);
  return address;
}

async function startProcess(command: PluginCommand, options: StartOptions): Promise<Omit<RunningPlugin, "readdress">> {
  options.signal?.throwIfAborted();
  const isInterpreted = command.args.length > 0;
  const subject = `The ${options.label} (${(isInterpreted && command.directory) || command.file})`;
  const plugin = spawnPlugin(command, options, subject);
  const lastWords = new LastWords();
  // The error of a failed start quotes these lines, so they are passed on only after a good one.
  let held: [string, OutputStream][] | undefined = [];
  let heldCharacters = 0;
  const onLine = (line: string, stream: OutputStream): void => {
    if (stream === "stderr") lastWords.add(line);
    if (!held) options.onOutput(line, stream);
    else if (heldCharacters < MOST_HELD_CHARACTERS) {
      held.push([line, stream]);
      heldCharacters += line.length + 1;
    }
  };
  const address = await awaitAddress(plugin, options, subject, lastWords, onLine).catch(async (error: unknown) => {
    await plugin.stop(0);
    throw error;
  });
  for (const [line, stream] of held) options.onOutput(line, stream);
  held = undefined;

  async function explain(error: unknown): Promise<unknown> {
    const transportCodes = [RpcCode.unavailable, RpcCode.cancelled, RpcCode.internal];
    if (!transportCodes.some((code) => isRpcError(error, code))) return error;
    // The connection drops a moment before the exit is known.
    const patience = after(error instanceof ConnectionError ? EXIT_WAIT_MS : ANSWERED_EXIT_WAIT_MS, undefined);
    const exit = await Promise.race([plugin.exited, patience.done]).finally(() => patience.cancel());
    if (!exit && !(error instanceof ConnectionError)) return error;
    const what = exit ? `${describeExit(exit)} while it was in use` : `does not answer at ${address}`;
    return new UserError(`${subject} ${what}.${lastWords.quote()}`, { code: CRASHED, cause: error });
  }

  async function stop(): Promise<void> {
    await plugin.stop();
  }

  return { address, explain, stop };
}

/** Starts a plugin of any kind, and waits until it says where it listens. */
export async function startPlugin(command: PluginCommand, options: StartOptions): Promise<RunningPlugin> {
  const route = await routeToEngine(command, options.engineAddress);
  try {
    const plugin = await startProcess(command, { ...options, engineAddress: route.address });
    return {
      ...plugin,
      readdress: (request) => readdress(request, options.engineAddress, route),
      stop: () => plugin.stop().finally(() => route.close()),
    };
  } catch (error) {
    route.close();
    throw error;
  }
}
