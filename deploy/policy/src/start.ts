import { resolve } from "node:path";
import { nodePluginCommand, NODE_RUNTIMES, packEnvironment, type StackIdentity } from "@purlin/langhost";
import { connectPlugin, findPlugin, startPlugin, type PluginCommand } from "@purlin/plugins";
import { Analyzer } from "@purlin/protocol/messages";
import type { Client } from "@purlin/protocol/rpc";
import { didYouMean } from "@purlin/support";
import type { Environment } from "@purlin/support/processes";
import { UserError } from "./error-codes.js";
import type { PackManifest } from "./manifest.js";

export interface PackContext extends StackIdentity {
  readonly env: Environment;
  readonly dryRun: boolean;
  readonly engineAddress: string;
  readonly onOutput: (stream: "stdout" | "stderr", text: string) => void;
}

export interface StartedPack {
  readonly client: Client<typeof Analyzer>;
  stop(): Promise<void>;
}

async function analyzerPlugin(manifest: PackManifest, env: Environment): Promise<PluginCommand> {
  const { runtime, runtimeAt, folder } = manifest;
  const command = await findPlugin("analyzer", { name: `policy-${runtime}` }, { env, projectDir: folder });
  if (command) return command;
  throw new UserError(`Policy packs with the runtime "${runtime}" need the plugin pulumi-analyzer-policy-${runtime}.`, {
    code: "policy/unknown-runtime",
    at: runtimeAt,
    fix: didYouMean(runtime, ["nodejs", "opa"]) ?? "Put it on PATH. The runtimes nodejs and opa need no plugin.",
  });
}

export async function startPack(manifest: PackManifest, context: PackContext): Promise<StartedPack> {
  const { runtime, folder, options, main } = manifest;
  if (runtime === "opa") return (await import("./rego/index.js")).startRegoPack(manifest, context.env);
  const isNode = NODE_RUNTIMES.includes(runtime);
  const command = isNode
    ? {
        ...nodePluginCommand({ path: resolve(folder, main ?? "."), options, refusesStaleOutput: true }),
        directory: folder,
      }
    : await analyzerPlugin(manifest, context.env);
  const flags = isNode ? [] : Object.entries(options).map(([name, value]) => `-${name}=${String(value)}`);
  const plugin = await startPlugin(command, {
    label: "policy pack",
    cwd: folder,
    env: { ...context.env, ...packEnvironment(context) },
    engineAddress: context.engineAddress,
    args: [".", ...flags],
    onOutput: (line, stream) => context.onOutput(stream, `${line}\n`),
  });
  const client = connectPlugin(Analyzer, plugin);
  const stop = (): Promise<void> => {
    client.close();
    return plugin.stop();
  };
  return { client, stop };
}
