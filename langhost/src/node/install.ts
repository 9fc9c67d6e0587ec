import { join } from "node:path";
import type { Environment } from "@purlin/support/processes";
import { ancestors } from "@purlin/support";
import { requireTool, runTool } from "../commands.js";
import { isFile } from "../files.js";
import { nearestPackage, packageAt } from "../manifest.js";
import type { OutputSink } from "../types.js";
import type { NodeOptions } from "./options.js";

const MANAGER_BY_FILE = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
};

function managerAt(folder: string): string | undefined {
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(String(packageAt(folder)?.manifest.packageManager))?.[1];
  return declared ?? Object.entries(MANAGER_BY_FILE).find(([file]) => isFile(join(folder, file)))?.[1];
}

/** The one that the options name, else the one that the package or its workspace shows signs of, else npm. */
export function packageManager(programDir: string, { packagemanager = "auto" }: NodeOptions): string {
  if (packagemanager !== "auto") return packagemanager;
  for (const folder of ancestors(programDir)) {
    const manager = managerAt(folder);
    if (manager) return manager;
  }
  return "npm";
}

export async function installPackages(
  programDir: string,
  options: NodeOptions,
  env: Environment,
  onOutput: OutputSink,
): Promise<void> {
  const owner = nearestPackage(programDir);
  if (!owner) return;
  const manager = packageManager(programDir, options);
  const file = requireTool(manager, env, 'Install it, or name another with the runtime option "packagemanager".');
  const production = manager === "npm" ? "--omit=dev" : "--production";
  await runTool(file, ["install", ...(options.production ? [production] : [])], { cwd: owner.folder, env }, onOutput);
}
