import { resolve } from "node:path";
import { checkSpec, startProvider, type EngineLink, type Environment, type ProviderProcess } from "@purlin/plugins";
import { Engine } from "@purlin/protocol/messages";
import { implement, isRpcError, RpcCode, serve } from "@purlin/protocol/rpc";
import { UserError } from "../error-codes.js";
import { projectPluginHost } from "./host.js";
import { commandAt, isPath, pluginNameAt } from "./resolvers/packages.js";
import type { PluginContext } from "./search.js";

export interface PluginSchemaRequest {
  /** The path of an executable or a plugin's folder, or `NAME[@VERSION]`. */
  readonly source: string;
  /** For a parameterized provider. */
  readonly parameters?: readonly string[];
  readonly downloadUrl?: string;
  readonly cwd: string;
  readonly env: Environment;
  readonly project?: PluginContext["project"];
  /** Gets what the plugin prints and logs, and download notices. */
  readonly log?: (message: string) => void;
}

async function launch(
  { source, downloadUrl, cwd, env, project }: PluginSchemaRequest,
  engine: EngineLink,
): Promise<ProviderProcess> {
  const context = { projectDir: cwd, env, project };
  if (!isPath(source) && !/[/\\]/.test(source)) {
    const [name = "", version] = source.split("@");
    return projectPluginHost(context).launchProvider(checkSpec({ name, version, downloadUrl }), engine);
  }
  const path = resolve(cwd, source);
  const command = await commandAt(path, pluginNameAt(path), context);
  if (!command) throw new UserError(`There is no file or folder at ${path}.`, { code: "plugin/no-such-file" });
  return startProvider(command, `provider ${pluginNameAt(path)}`, engine, context);
}

async function askForSchema(
  { client, directory }: ProviderProcess,
  engineAddress: string,
  args: readonly string[],
): Promise<string> {
  await client
    .handshake({ engineAddress, rootDirectory: directory, programDirectory: directory })
    .catch((error: unknown) => {
      if (!isRpcError(error, RpcCode.unimplemented)) throw error;
    });
  const subpackage = args.length > 0 ? await client.parameterize({ args: { args } }) : undefined;
  const { schema } = await client.getSchema({
    subpackageName: subpackage?.name,
    subpackageVersion: subpackage?.version,
  });
  return schema;
}

/** The text of a provider's schema, through `GetSchema`. A plugin given by name is downloaded if it is missing. */
export async function fetchPluginSchema(request: PluginSchemaRequest): Promise<string> {
  const { source, parameters = [], log = () => {} } = request;
  const server = await serve(
    implement(Engine, { log: ({ severity, message }) => (severity === "debug" ? undefined : log(message)) }),
  );
  let provider: ProviderProcess | undefined;
  try {
    provider = await launch(request, {
      address: server.address,
      onOutput: (line) => log(line),
      onProgress: ({ plugin, phase }) => (phase === "done" ? log(`Installed the ${plugin}.`) : undefined),
    });
    return await askForSchema(provider, server.address, parameters);
  } catch (error) {
    if (!isRpcError(error)) throw error;
    const refusesArguments = error.code === RpcCode.unimplemented && parameters.length > 0;
    throw new UserError(`The provider ${source} gave no schema: ${error.message}`, {
      code: "plugin/no-schema",
      fix: refusesArguments ? "It takes no parameters. Give the source alone." : undefined,
    });
  } finally {
    await provider?.stop();
    await server.close();
  }
}
