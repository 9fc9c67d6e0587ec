// Where each of Python's tools keeps a project's environment, and how it fills it.
import { realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { replaceFile } from "@purlin/support/files";
import { findExecutable, runSupervised, type Environment } from "@purlin/support/processes";
import { ancestors, portableRelative } from "@purlin/support";
import { requireTool } from "../commands.js";
import { UserError } from "../error-codes.js";
import { isFile, readText } from "../files.js";
import type { ProgramLocation } from "../location.js";

export const TOOLCHAINS = ["auto", "pip", "uv", "poetry"] as const;

export interface PythonProject extends ProgramLocation {
  readonly env: Environment;
  /** The runtime option, as an absolute path. */
  readonly virtualenv: string | undefined;
}

export type RunTool = (file: string, args: string[], options?: { env?: Environment; cwd?: string }) => Promise<void>;

export interface Toolchain {
  /** The folder of the environment, which may not exist yet. Nothing where the system's Python runs the program. */
  environment(signal: AbortSignal): Promise<string | undefined>;
  /** The requirements.txt or pyproject.toml that lists the project's packages. The first may not exist yet. */
  manifest(): string;
  install(run: RunTool): Promise<void>;
  /** Installs a folder so that edits in it take effect at once. A tool that keeps pyproject.toml also lists it there. */
  link(run: RunTool, folder: string): Promise<void>;
  unlink(run: RunTool, packageName: string): Promise<void>;
}

export function interpreterIn(virtualenv: string): string {
  return join(virtualenv, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}

export function systemInterpreter(env: Environment): string {
  const chosen = env["PULUMI_PYTHON_CMD"];
  const found = chosen && isFile(chosen) ? chosen : findExecutable(chosen || "python3", env);
  const fix = "Install Python 3 (`apt install python3-venv` or `brew install python`), or set PULUMI_PYTHON_CMD.";
  return found ?? requireTool(chosen || "python", env, fix);
}

export function noEnvironment(where: string): UserError {
  return new UserError(`There is no virtual environment ${where}.`, {
    code: "program/tool-missing",
    fix: "Run `purlin install` to create it and install the program's packages.",
  });
}

function requirementsFile({ programDir, projectDir }: PythonProject): string {
  const files = [programDir, projectDir].map((folder) => join(folder, "requirements.txt"));
  return files.find(isFile) ?? files[1]!;
}

interface Installer {
  /** Makes the environment where there is none. */
  create(run: RunTool): Promise<void>;
  exists(): boolean;
  command(action: "install" | "uninstall"): [file: string, ...args: string[]];
}

/** For the tools that read requirements.txt, whose relative paths start at its folder. */
function byRequirements(project: PythonProject, installer: Installer): Omit<Toolchain, "environment"> {
  const manifest = (): string => requirementsFile(project);
  const requirements = (): string[] => (isFile(manifest()) ? ["-r", manifest()] : ["pulumi"]);
  const perform = (run: RunTool, action: "install" | "uninstall", targets: string[]): Promise<void> => {
    const [file, ...args] = installer.command(action);
    return run(file, [...args, ...targets], { cwd: dirname(manifest()) });
  };
  return {
    manifest,
    async install(run) {
      if (!installer.exists()) await installer.create(run);
      await perform(run, "install", requirements());
    },
    async link(run, folder) {
      const isNew = !installer.exists();
      if (isNew) await installer.create(run);
      await perform(run, "install", [...(isNew ? requirements() : []), "--editable", folder]);
    },
    async unlink(run, packageName) {
      if (installer.exists()) await perform(run, "uninstall", [packageName]);
    },
  };
}

function pip(project: PythonProject): Toolchain {
  const { virtualenv, env } = project;
  const python = (): string => (virtualenv ? interpreterIn(virtualenv) : systemInterpreter(env));
  const installer: Installer = {
    exists: () => isFile(python()),
    create: (run) => run(systemInterpreter(env), ["-m", "venv", virtualenv!]),
    command: (action) => [python(), "-m", "pip", action, ...(action === "uninstall" ? ["--yes"] : [])],
  };
  return { environment: () => Promise.resolve(virtualenv), ...byRequirements(project, installer) };
}

/** As `./sdks/shop`, so that the project's files work in any folder. */
export function pathFrom(manifest: string, folder: string): string {
  const path = portableRelative(dirname(manifest), folder);
  return path.startsWith("../") ? path : `./${path}`;
}

const textAt = (folder: string, name: string): string =>
  isFile(join(folder, name)) ? readText(join(folder, name)) : "";
const isUvWorkspace = (folder: string): boolean =>
  /^\s*\[tool\.uv\.workspace\]/m.test(textAt(folder, "pyproject.toml"));

/** The nearest project, or the workspace whose lock file lists it. A pyproject.toml may only hold tools' settings. */
function uvRoot(programDir: string): string | undefined {
  const hasLock = (folder: string): boolean => isFile(join(folder, "uv.lock"));
  const isProject = (folder: string): boolean => /^\s*\[project\]/m.test(textAt(folder, "pyproject.toml"));
  const own = ancestors(programDir).find((folder) => hasLock(folder) || isProject(folder) || isUvWorkspace(folder));
  if (own === undefined) return undefined;
  const listsOwn = (folder: string): boolean =>
    textAt(folder, "uv.lock").includes(` = "${portableRelative(folder, own)}" }`);
  return ancestors(own).find((folder) => isUvWorkspace(folder) && listsOwn(folder)) ?? own;
}

function nearestPyproject(programDir: string, table: RegExp): string {
  const owner = ancestors(programDir).find((folder) => table.test(textAt(folder, "pyproject.toml")));
  return join(owner ?? programDir, "pyproject.toml");
}

function uv(project: PythonProject): Toolchain {
  const { virtualenv, env, programDir, projectDir } = project;
  const root = uvRoot(programDir);
  const folder = virtualenv ?? resolve(root ?? projectDir, env["UV_PROJECT_ENVIRONMENT"] || ".venv");
  const environment = (): Promise<string> => Promise.resolve(folder);
  const tool = (): string => requireTool("uv", env, "Install uv.");
  if (root === undefined) {
    const installer: Installer = {
      exists: () => isFile(interpreterIn(folder)),
      create: (run) => run(tool(), ["venv", folder]),
      command: (action) => [tool(), "pip", action, "--python", interpreterIn(folder)],
    };
    return { environment, ...byRequirements(project, installer) };
  }
  const manifest = (): string => nearestPyproject(programDir, /^\s*\[project\]/m);
  const options = { env: virtualenv ? { ...env, UV_PROJECT_ENVIRONMENT: virtualenv } : env };
  return {
    environment,
    manifest,
    install: (run) => run(tool(), ["sync"], options),
    link(run, sdk) {
      const args = ["add", "--editable", "--no-workspace", pathFrom(manifest(), sdk)];
      return run(tool(), args, { ...options, cwd: dirname(manifest()) });
    },
    unlink: (run, packageName) => run(tool(), ["remove", packageName], options),
  };
}

/** Under `[project]`, Poetry 2 writes the folder's absolute path. Its own table takes one that works on any machine. */
function withRelativePath(pyproject: string, sdk: string, path: string): string | undefined {
  const listed = Array.from(pyproject.matchAll(/"([\w.-]+) @ (file:[^"]+)"/g));
  const [requirement, name] = listed.find(([, , url]) => fileURLToPath(url!) === realpathSync(sdk)) ?? [];
  if (requirement === undefined) return undefined;
  return pyproject
    .replace(requirement, `"${name}"`)
    .replace(`${name} = {develop = true}`, () => `${name} = { path = ${JSON.stringify(path)}, develop = true }`);
}

/** Its place depends on settings in three files and on a hash, so Poetry is asked. */
function poetry({ env, programDir }: PythonProject): Toolchain {
  const tool = (): string => requireTool("poetry", env, 'Install Poetry, or set the runtime option "toolchain".');
  const manifest = (): string => nearestPyproject(programDir, /^\s*\[(project|tool\.poetry)\b/m);
  return {
    manifest,
    async environment(signal) {
      const ask = async (...args: string[]): Promise<string> =>
        (await runSupervised(tool(), [...args, "--no-ansi"], { cwd: programDir, env, signal })).stdout.trim();
      const folder = await ask("env", "info", "--path");
      if (folder) return folder;
      if ((await ask("config", "virtualenvs.create")) === "false") return undefined;
      throw noEnvironment(`that Poetry knows for ${programDir}`);
    },
    install: (run) => run(tool(), ["install", "--no-ansi"]),
    async link(run, sdk) {
      const [file, path] = [manifest(), pathFrom(manifest(), sdk)];
      await run(tool(), ["add", "--no-ansi", "--editable", path], { cwd: dirname(file) });
      const portable = withRelativePath(readText(file), sdk, path);
      if (portable === undefined) return;
      replaceFile(file, portable);
      await run(tool(), ["lock", "--no-ansi"], { cwd: dirname(file) });
    },
    unlink: (run, packageName) => run(tool(), ["remove", "--no-ansi", packageName]),
  };
}

function detect({ programDir, virtualenv }: PythonProject): "pip" | "uv" | "poetry" {
  for (const folder of ancestors(programDir)) {
    if (isFile(join(folder, "uv.lock"))) return "uv";
    // Poetry cannot be given a folder.
    if (isFile(join(folder, "poetry.lock"))) return virtualenv ? "pip" : "poetry";
  }
  return "pip";
}

/** `auto` goes by the nearest lock file. */
export function openToolchain(name: (typeof TOOLCHAINS)[number], project: PythonProject): Toolchain {
  return { pip, uv, poetry }[name === "auto" ? detect(project) : name](project);
}
