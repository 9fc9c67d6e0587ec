import { existsSync } from "node:fs";
import { join } from "node:path";
import { serveProvider } from "@purlin/sdk-nodejs/provider/hosting";
import { systemProvider, systemSchema } from "./provider.js";
import { ancestorsOf } from "./paths.js";

function isProject(folder: string): boolean {
  return ["yaml", "yml", "json"].some((ending) => existsSync(join(folder, `Pulumi.${ending}`)));
}

/** Serves the provider to the Pulumi CLI. Our own engine runs it in its process. */
export function serveSystemProvider(): Promise<void> {
  // That CLI starts a provider in the program's folder, and tells it nothing of the project.
  const cwd = process.cwd();
  const projectDir = [cwd, ...ancestorsOf(cwd)].find(isProject) ?? cwd;
  return serveProvider(systemProvider({ cwd, projectDir, env: process.env }), { schema: systemSchema });
}
