// Where each of Python's tools keeps a project's environment, and how it fills it.
import { join, relative, resolve, sep } from "node:path";
import { findExecutable, runSupervised, type Environment } from "@purlin/support/processes";
import { ancestors } from "@purlin/support";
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

type RunTool = (file: string, args: string[], env?: Environment) => Promise<void>;

export interface Toolchain {
  /** The folder of the environment, which may not exist yet. Nothing where the system's Python runs the program. */
  environment(signal: AbortSignal): Promise<string | undefined>;
  install(run: RunTool): Promise<void>;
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

function requirementsOf({ programDir, projectDir }: PythonProject): string[] {
  const file = [programDir, projectDir].map((folder) => join(folder, "requirements.txt")).find(isFile);
  return file ? ["-r", file] : ["pulumi"];
}

function pip(project: PythonProject): Toolchain {
  const { virtualenv, env } = project;
  return {
    environment: () => Promise.resolve(virtualenv),
    async install(run) {
      if (virtualenv && !isFile(interpreterIn(virtualenv)))
        await run(systemInterpreter(env), ["-m", "venv", virtualenv]);
      const python = virtualenv ? interpreterIn(virtualenv) : systemInterpreter(env);
      await run(python, ["-m", "pip", "install", ...requirementsOf(project)]);
    },
  };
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
    textAt(folder, "uv.lock").includes(` = "${relative(folder, own).replaceAll(sep, "/")}" }`);
  return ancestors(own).find((folder) => isUvWorkspace(folder) && listsOwn(folder)) ?? own;
}

function uv(project: PythonProject): Toolchain {
  const { virtualenv, env, programDir, projectDir } = project;
  const folder = (): string =>
    virtualenv ?? resolve(uvRoot(programDir) ?? projectDir, env["UV_PROJECT_ENVIRONMENT"] || ".venv");
  return {
    environment: () => Promise.resolve(folder()),
    async install(run) {
      const tool = requireTool("uv", env, "Install uv.");
      if (uvRoot(programDir))
        return run(tool, ["sync"], virtualenv ? { ...env, UV_PROJECT_ENVIRONMENT: virtualenv } : env);
      if (!isFile(interpreterIn(folder()))) await run(tool, ["venv", folder()]);
      return run(tool, ["pip", "install", "--python", interpreterIn(folder()), ...requirementsOf(project)]);
    },
  };
}

/** Its place depends on settings in three files and on a hash, so Poetry is asked. */
function poetry({ env, programDir }: PythonProject): Toolchain {
  const tool = (): string => requireTool("poetry", env, 'Install Poetry, or set the runtime option "toolchain".');
  return {
    async environment(signal) {
      const ask = async (...args: string[]): Promise<string> =>
        (await runSupervised(tool(), [...args, "--no-ansi"], { cwd: programDir, env, signal })).stdout.trim();
      const folder = await ask("env", "info", "--path");
      if (folder) return folder;
      if ((await ask("config", "virtualenvs.create")) === "false") return undefined;
      throw noEnvironment(`that Poetry knows for ${programDir}`);
    },
    install: (run) => run(tool(), ["install", "--no-ansi"]),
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
