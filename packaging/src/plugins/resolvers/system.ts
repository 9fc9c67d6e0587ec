import { providerEnvironment, type EngineLink, type ProviderProcess } from "@purlin/plugins";
import { ResourceProvider } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { urnName, type Urn } from "@purlin/protocol/urn";
import { Disk, systemProvider, systemSchema, type SavedCommand, type SavedPath } from "@purlin/providers/system";
import { providerHandlers, toPlainObject } from "@purlin/sdk-nodejs/provider/hosting";
import type { PluginContext, StackResource } from "../search.js";

function savedPaths(resources: readonly StackResource[]): SavedPath[] {
  return resources.flatMap(({ type, inputs, outputs, external, pendingReplacement }) => {
    const isDirectory = type === "system:index:Directory";
    if (external || pendingReplacement || !(isDirectory || type === "system:index:File")) return [];
    const saved = { isDirectory, inputs: toPlainObject(inputs), outputs: toPlainObject(outputs) };
    return typeof saved.inputs["path"] === "string" ? [saved as unknown as SavedPath] : [];
  });
}

function savedCommands(resources: readonly StackResource[]): SavedCommand[] {
  const commands = resources.filter(
    ({ type, pendingReplacement }) => type === "system:index:Command" && !pendingReplacement,
  );
  return commands.map(({ urn, inputs, outputs }) => {
    const origin = toPlainObject(outputs)["__origin"] as SavedCommand["origin"];
    return { urn, name: urnName(urn as Urn), inputs: toPlainObject(inputs), origin };
  });
}

/** It runs in the engine's process, which saves starting Node and a round trip for each call. */
export async function systemLauncher(context: PluginContext): Promise<(engine: EngineLink) => ProviderProcess> {
  const { projectDir, cwd = projectDir } = context;
  const resources = (await context.savedResources?.()) ?? [];
  const surroundings = {
    cwd,
    projectDir,
    env: context.env,
    saved: savedPaths(resources),
    savedCommands: savedCommands(resources),
  };
  const disk = new Disk(surroundings);
  return (engine) => {
    const env = providerEnvironment(context.env, engine);
    const definition = systemProvider({ ...surroundings, env }, disk);
    const provider = providerHandlers({ definition, schema: systemSchema, env, engineAddress: engine.address });
    return { client: localClient(ResourceProvider, provider.handlers), stop: async () => provider.close() };
  };
}
