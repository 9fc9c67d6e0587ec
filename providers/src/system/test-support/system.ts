import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { drive } from "../../../../sdk-nodejs/src/provider/test-support/drive.js";
import { scratch } from "../../../../test/support/files.js";
import { systemProvider, systemSchema, type Surroundings } from "../index.js";

/** The provider as one run has it, in a folder of its own. */
export async function system(cwd = scratch(), env: Record<string, string> = {}, more: Partial<Surroundings> = {}) {
  const { resource, logs, client } = await drive(
    systemProvider({ cwd, projectDir: cwd, env: { PATH: process.env.PATH, ...env }, ...more }),
    systemSchema,
  );
  return {
    cwd,
    logs,
    client,
    file: resource("File"),
    directory: resource("Directory"),
    command: resource("Command"),
    commandNamed: (name: string) => resource("Command", name),
    password: resource("Password"),
    at: (name: string) => join(cwd, name),
    text: (name: string) => readFileSync(join(cwd, name), "utf8"),
    mode: (name: string) => (statSync(join(cwd, name)).mode & 0o777).toString(8),
    entries: () => readdirSync(cwd, { recursive: true, encoding: "utf8" }).sort(),
  };
}
