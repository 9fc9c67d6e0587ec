// The plugin calls of a workspace. They load on first use.
import { installPlugin, listPlugins, removePlugins, type PluginContext } from "@purlin/packaging/plugins";
import type { Workspace as OpenWorkspace } from "../workspace/index.js";
import type { PluginInfo, PluginKind } from "./results.js";

function contextOf(workspace: OpenWorkspace): PluginContext {
  const project = workspace.findProject();
  return { projectDir: project?.dir ?? workspace.cwd, env: workspace.env, project };
}

export async function install(
  workspace: OpenWorkspace,
  plugin: { kind: string; name: string; version: string; downloadUrl?: string },
): Promise<void> {
  await installPlugin(contextOf(workspace), plugin);
}

export async function remove(
  workspace: OpenWorkspace,
  filter: { kind: string; name?: string; versionRange?: string },
): Promise<void> {
  await removePlugins(await listPlugins(contextOf(workspace), filter));
}

export async function list(workspace: OpenWorkspace): Promise<PluginInfo[]> {
  return (await listPlugins(contextOf(workspace))).map((plugin) => ({
    name: plugin.name,
    kind: plugin.kind as PluginKind,
    version: plugin.version,
    path: plugin.folder,
    size: plugin.size,
    installTime: plugin.installTime,
    lastUsedTime: plugin.lastUsedTime ?? plugin.installTime,
    serverURL: "",
  }));
}
