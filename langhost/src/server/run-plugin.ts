// Runs a plugin from its source, for as long as the Pulumi CLI listens to it.
import { join } from "node:path";
import type { RunPluginRequest, RunPluginResponseInit } from "@purlin/protocol/messages";
import type { Environment } from "@purlin/support/processes";
import { runStreaming } from "../commands.js";
import { nodePluginCommand } from "../node/plugin-command.js";
import { badOption } from "../options.js";
import type { Command, OutputSink } from "../types.js";
import { runPolicyPack, type StartPack } from "./policy-pack.js";
import { printedBy } from "./printed.js";
import { DEBUGGING_ADVICE, specOf } from "./spec.js";
import type { PackageTools } from "./tools.js";

function parseVariables(pairs: readonly string[]): Environment {
  const entries = pairs.map((pair) => {
    const [name = "", ...value] = pair.split("=");
    return [name, value.join("=")] as const;
  });
  return Object.fromEntries(entries);
}

async function runToEnd(
  request: RunPluginRequest,
  tools: PackageTools,
  signal: AbortSignal | undefined,
  onOutput: OutputSink,
): Promise<number> {
  if (request.attachDebugger) throw badOption("A plugin cannot wait for Pulumi's debugger.", DEBUGGING_ADVICE);
  const { projectDir, main = "", options = {} } = specOf(request.info);
  const folder = join(projectDir, main);
  const run = async (command: Command, cwd: string, sink: OutputSink): Promise<number> => {
    const env = { ...process.env, ...parseVariables(request.env), ...command.env };
    const exit = await runStreaming(command.file, [...command.args, ...request.args], { cwd, env, signal }, sink);
    return exit.code ?? 1;
  };

  if (request.kind === "analyzer") {
    const command = tools.packCommand(folder, options);
    // A pack reads its version from the folder that it runs in.
    const start: StartPack = (env, sink) => run({ ...command, env }, folder, sink);
    return runPolicyPack(start, signal, onOutput);
  }
  // Older engines run only providers, and name no kind.
  const isProvider = request.kind === "" || request.kind === "resource";
  const command = isProvider ? tools.providerCommand(folder, options) : nodePluginCommand({ path: folder, options });
  return run(command, request.pwd || projectDir, onOutput);
}

export async function* runPlugin(
  request: RunPluginRequest,
  tools: PackageTools,
  hungUp: AbortSignal | undefined,
): AsyncIterable<RunPluginResponseInit> {
  const exitcode = yield* printedBy((onOutput) => runToEnd(request, tools, hungUp, onOutput));
  yield { exitcode };
}
