import { checkSpec, type Environment, type PluginSpec } from "@purlin/plugins";
import type { Project } from "@purlin/project";

/** The providers that the packages of a project's program ask for. */
export async function projectPlugins(project: Project, env: Environment): Promise<PluginSpec[]> {
  const { runtime, dir, main } = project;
  if (!runtime) return [];
  const { openProgram } = await import("@purlin/langhost");
  const host = await openProgram({ projectDir: dir, runtime: runtime.name, options: runtime.options, main, env });
  try {
    return (await host.requiredPlugins()).map(checkSpec);
  } finally {
    await host.close();
  }
}
