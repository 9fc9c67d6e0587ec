import { readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Duplex } from "node:stream";
import { packagePath } from "@purlin/support";
import { findExecutable, runSupervised, spawnSupervised, type Environment } from "@purlin/support/processes";
import { forwardOutput, requireTool, runTool } from "../commands.js";
import { UserError } from "../error-codes.js";
import { entriesOf, isFile } from "../files.js";
import { readOptions, type OptionsOf } from "../options.js";
import type { OutputSink, ProgramContext, ProgramOutcome, ProgramSpec, RequiredPlugin } from "../types.js";
import { OtherLanguageHost, outcomeOf } from "./language.js";

const RULES = { virtualenv: "string", toolchain: ["pip", "uv"], typechecker: ["mypy", "pyright"] } as const;
const NO_SDK = 33;

function interpreterIn(virtualenv: string): string {
  return join(virtualenv, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}

function pluginIn(packageFolder: string): RequiredPlugin[] {
  try {
    const text = readFileSync(join(packageFolder, "pulumi-plugin.json"), "utf8");
    const { resource, name, version, server } = JSON.parse(text) as Record<string, string | undefined>;
    return resource && name ? [{ name, version, downloadUrl: server }] : [];
  } catch {
    return [];
  }
}

/** Runs a program on PyPI's `pulumi` package. */
export class PythonHost extends OtherLanguageHost {
  private readonly options: OptionsOf<typeof RULES>;
  private readonly virtualenv: string | undefined;

  constructor(spec: ProgramSpec) {
    super(spec);
    this.options = readOptions(RULES, spec.options);
    const folder = this.options.virtualenv ?? (this.options.toolchain === "uv" ? ".venv" : undefined);
    this.virtualenv = folder ? resolve(this.location.projectDir, folder) : undefined;
  }

  protected async checkProgram(signal: AbortSignal): Promise<void> {
    const python = this.interpreter();
    const { typechecker } = this.options;
    if (!typechecker) return;
    const options = { cwd: this.programDir, env: this.environment(), signal };
    const { code, stdout, stderr } = await runSupervised(
      python,
      ["-m", typechecker, this.location.entryPoint],
      options,
    );
    if (code !== 0)
      throw new UserError(`${typechecker} failed.\n${stdout}${stderr}`.trimEnd(), { code: "program/type-error" });
  }

  protected async runProgram(context: ProgramContext): Promise<ProgramOutcome> {
    const python = this.interpreter();
    const { child, exited } = spawnSupervised(
      python,
      ["-u", packagePath("dist/langhost/src/languages/run_python.py")],
      {
        cwd: this.programDir,
        env: this.environment(),
        stdio: ["pipe", "pipe", "pipe", "pipe"],
        signal: context.signal,
      },
    );
    forwardOutput(child, context.onOutput);
    let hasFinished = false;
    (child.stdio[3] as Duplex | undefined)?.on("data", () => (hasFinished = true)).on("error", () => {});
    const {
      project,
      stack,
      organization,
      monitorAddress: monitor,
      engineAddress: engine,
      dryRun,
      parallel,
      config,
    } = context;
    const settings = {
      project,
      stack,
      organization,
      monitor,
      engine,
      parallel,
      dry_run: dryRun,
      root_directory: this.location.projectDir,
    };
    const request = {
      settings,
      config: config.values,
      secret_keys: config.secretKeys,
      program: this.location.entryPoint,
    };
    child.stdin?.on("error", () => {}).end(JSON.stringify(request));

    const exit = await exited;
    if (exit.code !== NO_SDK) return outcomeOf(exit, hasFinished);
    return {
      ok: false,
      message: `The package "pulumi" is not installed for ${python}.\nRun \`${python} -m pip install pulumi\`.`,
    };
  }

  async requiredPlugins(): Promise<RequiredPlugin[]> {
    if (!this.virtualenv) return [];
    const library = join(this.virtualenv, "lib");
    const sites = ["", ...entriesOf(library).map(({ name }) => name)].map((name) =>
      join(library, name, "site-packages"),
    );
    return sites.flatMap((site) => entriesOf(site).flatMap(({ name }) => pluginIn(join(site, name))));
  }

  async installDependencies(onOutput: OutputSink): Promise<void> {
    const { virtualenv, spec } = this;
    const run = (file: string, args: string[], env: Environment = spec.env): Promise<void> =>
      this.untilClosed((signal) => runTool(file, args, { cwd: this.programDir, env, signal }, onOutput));
    if (this.options.toolchain === "uv") {
      return run(requireTool("uv", spec.env, "Install uv."), ["sync"], {
        ...spec.env,
        UV_PROJECT_ENVIRONMENT: virtualenv,
      });
    }
    if (virtualenv && !isFile(interpreterIn(virtualenv)))
      await run(this.systemInterpreter(), ["-m", "venv", virtualenv]);
    const requirements = [this.programDir, this.location.projectDir]
      .map((folder) => join(folder, "requirements.txt"))
      .find(isFile);
    await run(this.interpreter(), ["-m", "pip", "install", ...(requirements ? ["-r", requirements] : ["pulumi"])]);
  }

  private systemInterpreter(): string {
    const { env } = this.spec;
    const chosen = env["PULUMI_PYTHON_CMD"];
    const found = chosen && isFile(chosen) ? chosen : findExecutable(chosen || "python3", env);
    const fix = "Install Python 3 (`apt install python3-venv` or `brew install python`), or set PULUMI_PYTHON_CMD.";
    return found ?? requireTool(chosen || "python", env, fix);
  }

  private interpreter(): string {
    if (!this.virtualenv) return this.systemInterpreter();
    const python = interpreterIn(this.virtualenv);
    if (isFile(python)) return python;
    throw new UserError(`There is no virtual environment at ${this.virtualenv}.`, {
      code: "program/tool-missing",
      fix: "Run `purlin install` to create it and install the program's packages.",
    });
  }

  private environment(): Environment {
    const { env } = this.spec;
    if (!this.virtualenv) return env;
    const PATH = [dirname(interpreterIn(this.virtualenv)), env["PATH"]].filter(Boolean).join(delimiter);
    return { ...env, PATH, VIRTUAL_ENV: this.virtualenv, PYTHONHOME: undefined };
  }
}
