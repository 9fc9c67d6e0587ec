import { delimiter, dirname, resolve } from "node:path";
import type { Environment } from "@purlin/support/processes";
import { runTool } from "../commands.js";
import { isFile } from "../files.js";
import { locateProgram } from "../location.js";
import { readOptions, type OptionsOf } from "../options.js";
import type { Command, OutputSink, ProgramSpec } from "../types.js";
import { interpreterIn, noEnvironment, openToolchain, pathFrom, systemInterpreter } from "./python-toolchains.js";
import { TOOLCHAINS, type RunTool, type Toolchain } from "./python-toolchains.js";

const RULES = { virtualenv: "string", toolchain: TOOLCHAINS, typechecker: ["mypy", "pyright"] } as const;

interface Interpreter {
  readonly python: string;
  readonly env: Environment;
}

/** The interpreter and the packages of a Python project. */
export class PythonEnvironment {
  readonly options: OptionsOf<typeof RULES>;
  private readonly programDir: string;
  private readonly toolchain: Toolchain;
  private found: Interpreter | undefined;

  constructor(private readonly spec: ProgramSpec) {
    const location = locateProgram(spec);
    this.programDir = location.programDir;
    this.options = readOptions(RULES, spec.options);
    const { virtualenv: folder, toolchain = "auto" } = this.options;
    const virtualenv = folder ? resolve(location.projectDir, folder) : undefined;
    this.toolchain = openToolchain(toolchain, { ...location, env: spec.env, virtualenv });
  }

  /** The requirements.txt or pyproject.toml that lists the project's packages. The first may not exist yet. */
  get manifest(): string {
    return this.toolchain.manifest();
  }

  /** How the manifest spells a folder. */
  pathTo(folder: string): string {
    return pathFrom(this.manifest, folder);
  }

  async interpreter(signal: AbortSignal = new AbortController().signal): Promise<Interpreter> {
    this.found ??= this.activate(await this.toolchain.environment(signal));
    return this.found;
  }

  install(onOutput: OutputSink, signal: AbortSignal): Promise<void> {
    return this.toolchain.install(this.runner(onOutput, signal));
  }

  /** Installs a folder so that edits in it take effect at once. uv and Poetry also list it in pyproject.toml. */
  link(folder: string, onOutput: OutputSink): Promise<void> {
    return this.toolchain.link(this.runner(onOutput), folder);
  }

  unlink(packageName: string, onOutput: OutputSink): Promise<void> {
    return this.toolchain.unlink(this.runner(onOutput), packageName);
  }

  /** PyPI's `pulumi` package serves dynamic providers itself. Their modules are found from the program's folder. */
  async dynamicProviderCommand(): Promise<Command> {
    const { python, env } = await this.interpreter();
    // The rest of the environment is the plugin host's to choose.
    const { PATH, VIRTUAL_ENV, PYTHONHOME } = env;
    return { file: python, args: ["-u", "-m", "pulumi.dynamic"], env: { PATH, VIRTUAL_ENV, PYTHONHOME } };
  }

  private runner(onOutput: OutputSink, signal?: AbortSignal): RunTool {
    return (file, args, options) => {
      return runTool(file, args, { cwd: this.programDir, env: this.spec.env, signal, ...options }, onOutput);
    };
  }

  private activate(virtualenv: string | undefined): Interpreter {
    const { env } = this.spec;
    if (!virtualenv) return { python: systemInterpreter(env), env };
    const python = interpreterIn(virtualenv);
    if (!isFile(python)) throw noEnvironment(`at ${virtualenv}`);
    const PATH = [dirname(python), env["PATH"]].filter(Boolean).join(delimiter);
    return { python, env: { ...env, PATH, VIRTUAL_ENV: virtualenv, PYTHONHOME: undefined } };
  }
}
