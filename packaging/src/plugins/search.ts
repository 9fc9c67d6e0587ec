import type { Environment, PluginKind, PluginSearch, ProjectPlugin, SourcePlugins } from "@purlin/plugins";
import type { Project } from "@purlin/project";
import type { PropertyMap } from "@purlin/protocol/values";

/** What a built-in provider is told of a resource in the state. */
export interface StackResource {
  readonly urn: string;
  readonly type: string;
  readonly inputs: PropertyMap;
  readonly outputs: PropertyMap;
  readonly external?: boolean;
  readonly pendingReplacement?: boolean;
}

export interface PluginContext {
  /** Outside a project, the working folder. */
  readonly projectDir: string;
  /** The program's folder, where providers run and its packages are found. `projectDir` by default. */
  readonly cwd?: string;
  readonly env: Environment;
  readonly project?: Pick<Project, "plugins" | "packages" | "runtime">;
  /** The stack before this operation. */
  readonly savedResources?: () => Promise<readonly StackResource[]>;
}

const KINDS_BY_SECTION = { providers: "resource", languages: "language", analyzers: "analyzer" } as const;

function listedPlugins({ project }: PluginContext): ProjectPlugin[] {
  return Object.entries(project?.plugins ?? {}).flatMap(([section, entries]) => {
    const kind: PluginKind = KINDS_BY_SECTION[section as keyof typeof KINDS_BY_SECTION];
    return entries.map((entry) => ({ ...entry, kind }));
  });
}

export function sourcePlugins(env: Environment): SourcePlugins {
  const load = (): Promise<typeof import("./source/runtimes.js")> => import("./source/runtimes.js");
  return {
    command: async (folder) => (await load()).sourcePluginCommand(folder, env),
    installDependencies: async (folder) => (await load()).installPluginDependencies(folder, env),
  };
}

export function pluginSearch(context: PluginContext): PluginSearch {
  const { projectDir, env } = context;
  return { projectDir, env, plugins: listedPlugins(context), sourcePlugins: sourcePlugins(env) };
}
