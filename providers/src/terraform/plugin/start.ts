// Runs a Terraform provider as a child process.
import { platform } from "node:os";
import { PassThrough } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { checkIsProgram } from "@purlin/plugins/terraform";
import { connect, isRpcError, makeSocketFolder, removeSocketFolder, RpcCode } from "@purlin/protocol/rpc";
import type { Client, Connection } from "@purlin/protocol/rpc";
import { describeExit, readLines, spawnSupervised } from "@purlin/support/processes";
import type { Environment, ProcessExit, SupervisedProcess } from "@purlin/support/processes";
import { UserError } from "../../error-codes.js";
import { catchingEach } from "./catching.js";
import { pluginEnvironment } from "./environment.js";
import { waitForHandshake, type Handshake } from "./handshake.js";
import { Provider, type Control } from "./messages.js";
import { LastWords } from "./output.js";
import { controlService, providerService, type ProtocolVersion } from "./services.js";

export interface PluginOptions {
  readonly file: string;
  /** The provider's name, such as `random`. */
  readonly name: string;
  readonly cwd: string;
  readonly env: Environment;
  /** Given the plugin's logs when `TF_LOG` is set. */
  readonly onLog?: (line: string) => void;
}

export interface TerraformPlugin {
  readonly protocol: ProtocolVersion;
  /** When the process dies, calls reject with an error whose code is `PLUGIN_CRASHED`. */
  readonly client: Client<typeof Provider>;
  isRunning(): boolean;
  /** Never rejects, and may be called twice. */
  stop(): Promise<void>;
}

export const PLUGIN_CRASHED = "plugin/crashed";

const EXIT_WAIT_MS = 5000;
const SHUTDOWN_WAIT_MS = 2000;

function exitWithin(process: SupervisedProcess, milliseconds: number): Promise<ProcessExit | undefined> {
  return Promise.race([process.exited, delay(milliseconds, undefined, { ref: false })]);
}

/** After the handshake a plugin's prints come by this stream, and it blocks if nobody reads them. */
async function drainPrints(control: Connection<typeof Control>, onLine: (line: string) => void): Promise<void> {
  // A chunk can end in the middle of a line, and so of a secret.
  const prints = new PassThrough();
  readLines(prints, onLine);
  try {
    for await (const { text } of control.streamStdio({})) prints.write(text);
  } catch {
    // The stream breaks when the plugin ends, and old plugins do not have it.
  }
  prints.end();
}

interface Launched extends Handshake {
  readonly process: SupervisedProcess;
  readonly lastWords: LastWords;
  readonly onPrinted: (line: string) => void;
  /** Resolves when the process and its folder are gone. */
  readonly end: () => Promise<unknown>;
}

/**
 * Starts the plugin with its socket in a folder that only this user can enter, so that nobody else can call a provider
 * that holds credentials. An old plugin always listens in `TMPDIR`, and is started again with that moved.
 */
async function launch(options: PluginOptions, movesTempFolder: boolean = false): Promise<Launched> {
  const { file, cwd, env, onLog } = options;
  const socketFolder = makeSocketFolder();
  const tempFolder = movesTempFolder ? { TMPDIR: socketFolder } : {};
  const process = spawnSupervised(file, [], {
    cwd,
    env: pluginEnvironment({ ...env, ...tempFolder }, options, socketFolder),
  });
  const cleanedUp = process.exited.then(() => removeSocketFolder(socketFolder));
  const end = (): Promise<unknown> => Promise.all([process.stop(0), cleanedUp]);
  const lastWords = new LastWords();
  const onPrinted = (line: string): void => {
    lastWords.add(line);
    if (env.TF_LOG && line !== "") onLog?.(line);
  };
  readLines(process.child.stderr, onPrinted);
  const handshake = await waitForHandshake(file, process, lastWords).catch(async (error: unknown) => {
    await end();
    throw error;
  });
  // On Windows a plugin can only listen on a port.
  const isPrivate = handshake.address.startsWith(`unix:${socketFolder}/`) || platform() === "win32";
  if (isPrivate) return { ...handshake, process, lastWords, onPrinted, end };
  await end();
  if (!movesTempFolder) return launch(options, true);
  throw new UserError(`${file} listens on ${handshake.address}, where other users of this machine could call it.`, {
    code: "terraform/open-socket",
    fix: "Use a release of the provider that listens in the folder that PLUGIN_UNIX_SOCKET_DIR or TMPDIR names.",
  });
}

export async function startTerraformPlugin(options: PluginOptions): Promise<TerraformPlugin> {
  const { file, name } = options;
  await checkIsProgram(file);
  const { protocol, address, process, lastWords, onPrinted, end } = await launch(options);
  const connection = connect(providerService(protocol), address);
  const control = connect(controlService, address);
  void drainPrints(control, onPrinted);

  const explain = async (error: unknown): Promise<never> => {
    const lostCodes = [RpcCode.unavailable, RpcCode.cancelled, RpcCode.internal];
    if (!lostCodes.some((code) => isRpcError(error, code))) throw error;
    const exit = await exitWithin(process, EXIT_WAIT_MS);
    const what = exit ? describeExit(exit) : "stopped answering";
    throw new UserError(`The Terraform provider ${name} ${what} during a call.${lastWords.quote()}`, {
      code: PLUGIN_CRASHED,
      fix: "Set TF_LOG=debug to see its logs.",
      cause: error,
    });
  };
  const shutDown = async (): Promise<void> => {
    // The plugin ends before it can answer.
    control.shutdown({}).catch(() => {});
    await exitWithin(process, SHUTDOWN_WAIT_MS);
    connection.close();
    control.close();
    await end();
  };
  let stopped: Promise<void> | undefined;
  return {
    protocol,
    client: catchingEach(Provider, connection, explain),
    isRunning: () => process.child.exitCode === null && process.child.signalCode === null,
    stop: () => (stopped ??= shutDown()),
  };
}
