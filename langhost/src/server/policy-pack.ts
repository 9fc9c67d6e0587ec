// A pack may read the stack's config as it loads, but the Pulumi CLI sends that only to a pack that already serves.
// So we serve in its place, start it on the first call that needs it, and pass the calls on.
import { Analyzer, type AnalyzerStackConfigureRequest } from "@purlin/protocol/messages";
import { connect, implement, relayOnLoopback, serve, unlessUnimplemented } from "@purlin/protocol/rpc";
import type { Connection, Handlers } from "@purlin/protocol/rpc";
import type { Environment } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import { lineSink } from "../lines.js";
import { packEnvironment } from "../pack-environment.js";
import type { OutputSink, OutputStream } from "../types.js";

/** Runs the pack's process with these variables added, and resolves with its exit code. */
export type StartPack = (env: Environment, onOutput: OutputSink) => Promise<number>;

type Pack = Connection<typeof Analyzer>;

interface StartedPack {
  readonly serving: Promise<Pack>;
  readonly exited: Promise<number>;
}

const PORT = /^\d{4,5}$/;

function environmentFor(stack: AnalyzerStackConfigureRequest): Environment {
  return packEnvironment({ ...stack, config: { values: stack.config, secretKeys: stack.configSecretKeys } });
}

function startPack(start: StartPack, env: Environment, onOutput: OutputSink): StartedPack {
  let pack: Pack | undefined;
  let announce!: (pack: Pack) => void;
  const announced = new Promise<Pack>((resolve) => (announce = resolve));
  const onLine = (line: string, stream: OutputStream): void => {
    if (pack || stream !== "stdout" || !PORT.test(line)) return onOutput(stream, `${line}\n`);
    pack = connect(Analyzer, `127.0.0.1:${line}`);
    announce(pack);
  };
  const exited = start(env, lineSink({ onOutput: onLine })).finally(() => pack?.close());
  const neverServed = exited.then((code): never => {
    const problem = `The policy pack exited with code ${code} before it served any policy.`;
    throw new UserError(problem, { code: "plugin/crashed" });
  });
  return { serving: Promise.race([announced, neverServed]), exited };
}

function standIn(pack: (env?: Environment) => Promise<Pack>): Handlers<typeof Analyzer> {
  return {
    handshake: () => {},
    configureStack: async (stack) => {
      const started = await pack(environmentFor(stack));
      await unlessUnimplemented(started.configureStack(stack));
    },
    getAnalyzerInfo: async (request) => (await pack()).getAnalyzerInfo(request),
    getPluginInfo: async (request) => (await pack()).getPluginInfo(request),
    configure: async (request) => (await pack()).configure(request),
    analyze: async (request) => (await pack()).analyze(request),
    analyzeStack: async (request) => (await pack()).analyzeStack(request),
    remediate: async (request) => (await pack()).remediate(request),
  };
}

/** Prints a port, as a plugin does. Resolves with the pack's exit code, or with 0 if it was never needed. */
export async function runPolicyPack(
  start: StartPack,
  hungUp: AbortSignal | undefined,
  onOutput: OutputSink,
): Promise<number> {
  let started: StartedPack | undefined;
  let finish!: (code: number | Promise<number>) => void;
  const finished = new Promise<number>((resolve) => (finish = resolve));
  hungUp?.addEventListener("abort", () => finish(0));
  // A command with no stack, such as `pulumi policy validate-config`, configures none.
  const pack = (env: Environment = {}): Promise<Pack> => {
    started ??= startPack(start, env, onOutput);
    finish(started.exited);
    return started.serving;
  };

  const server = await serve(implement(Analyzer, standIn(pack)));
  const relay = await relayOnLoopback(server.address);
  try {
    onOutput("stdout", `${relay.address.split(":").at(-1)}\n`);
    return await finished;
  } finally {
    await server.close();
    relay.close();
  }
}
