#!/usr/bin/env node
// `pulumi-resource-system`, for the Pulumi CLI. Our own engine runs the provider in its process.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { serveProvider } from "@purlin/sdk-nodejs/provider/serve";
import { systemProvider, systemSchema } from "./index.js";
import { ancestorsOf } from "./paths.js";

function isProject(folder: string): boolean {
  return ["yaml", "yml", "json"].some((ending) => existsSync(join(folder, `Pulumi.${ending}`)));
}

// That CLI starts a provider in the program's folder, and tells it nothing of the project.
const cwd = process.cwd();
const projectDir = [cwd, ...ancestorsOf(cwd)].find(isProject) ?? cwd;

void serveProvider(systemProvider({ cwd, projectDir, env: process.env }), { schema: systemSchema });
