// The project's name and config for a simulation, from the files that a deployment would read.
import { resolve } from "node:path";
import type { SimulationOptions } from "./types.js";

export interface ProjectSettings {
  readonly project: string;
  readonly rootDirectory: string;
  readonly config: Record<string, string>;
  readonly configSecretKeys: readonly string[];
}

/** A test has no key, and should not hold a stack's real secrets. */
const SECRET_PLACEHOLDER = "secret-placeholder";

const placeholderKey = {
  decrypt: (ciphertexts: readonly string[]): Promise<string[]> =>
    Promise.resolve(ciphertexts.map(() => SECRET_PLACEHOLDER)),
};

async function fromFiles(options: SimulationOptions, stack: string): Promise<ProjectSettings | undefined> {
  const { findProject, findProjectFile, resolveConfig, StackFile } = await import("@purlin/project");
  const folder = resolve(options.projectDir ?? ".");
  if (options.projectDir === undefined && !findProjectFile(folder)) return undefined;
  const project = findProject(folder);
  // A test that names another project is not about the one that happens to lie around it.
  if (options.projectDir === undefined && (options.project ?? project.name) !== project.name) return undefined;
  const { values, secretKeys } = await resolveConfig({
    project,
    stackName: stack,
    file: StackFile.open(project, stack),
    secrets: { unlock: () => Promise.resolve(placeholderKey) },
    check: false,
  });
  const name = options.project ?? project.name;
  const renamed = (key: string): string =>
    key.startsWith(`${project.name}:`) ? name + key.slice(project.name.length) : key;
  return {
    project: name,
    rootDirectory: project.dir,
    config: Object.fromEntries(Object.entries(values).map(([key, value]) => [renamed(key), value])),
    configSecretKeys: secretKeys.map(renamed),
  };
}

/** The test's own config, over the stack's file, over the project's defaults. */
export async function projectSettings(options: SimulationOptions, stack: string): Promise<ProjectSettings> {
  const bare = {
    project: options.project ?? "project",
    rootDirectory: process.cwd(),
    config: {},
    configSecretKeys: [],
  };
  const settings: ProjectSettings = (await fromFiles(options, stack)) ?? bare;
  const config = new Map(Object.entries(settings.config));
  for (const [name, value] of Object.entries(options.config ?? {})) {
    const key = name.includes(":") ? name : `${settings.project}:${name}`;
    if (value === undefined) config.delete(key);
    else config.set(key, typeof value === "string" ? value : JSON.stringify(value));
  }
  return { ...settings, config: Object.fromEntries(config) };
}
