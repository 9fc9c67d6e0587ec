import { openProgram } from "@purlin/langhost";
import { findProjectFile, loadProject } from "@purlin/project";
import type { Env } from "@purlin/support";
import { findOwner, ownersBehind } from "../added/owners.js";
import { ensurePlugins } from "../plugins/index.js";

export interface InstallOptions {
  /** The SDKs under `packages:` and the program's own packages. True by default. */
  readonly dependencies?: boolean;
  /** True by default. */
  readonly plugins?: boolean;
  /** Download plugins that are installed already. */
  readonly reinstall?: boolean;
  /** Takes progress and what the package manager prints, in pieces of any size. */
  readonly onOutput?: (text: string) => void;
}

/** Makes a fresh clone of a project ready to run. In a plugin's or a workspace's folder, there are no plugins to fetch. */
export async function installProject(
  { cwd, env }: { readonly cwd: string; readonly env: Env },
  options: InstallOptions = {},
): Promise<void> {
  const { dependencies = true, plugins = true, reinstall, onOutput = () => {} } = options;
  const log = (message: string): void => onOutput(`${message}\n`);
  const owner = findOwner(cwd);
  const { dir: projectDir, runtime } = owner;
  const project = owner.file === findProjectFile(cwd) ? loadProject(owner.file) : undefined;
  // The SDKs come first, since package.json points at their folders.
  if (dependencies && ownersBehind(owner).some(({ packages }) => packages.size > 0)) {
    const { restorePackages } = await import("../added/index.js");
    await restorePackages({ dir: projectDir, env, log });
  }
  const host = await openProgram({
    projectDir,
    runtime: runtime?.name ?? "nodejs",
    options: runtime?.options,
    main: project?.main,
    env,
  });
  try {
    if (dependencies) await host.installDependencies((_stream, text) => onOutput(text));
    if (!plugins || !project) return;
    const context = { projectDir, cwd: host.programDir, env, project, reinstall };
    for (const { name, version } of await ensurePlugins(context, await host.requiredPlugins())) {
      log(`Installed the plugin ${name} ${version}.`);
    }
  } finally {
    await host.close();
  }
}
