import { readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Duplex } from "node:stream";
import { isUserError, packagePath, requirePackageFiles } from "@purlin/support";
import { runSupervised, spawnSupervised, type Environment } from "@purlin/support/processes";
import { forwardOutput, runTool } from "../commands.js";
import { UserError } from "../error-codes.js";
import { entriesOf, isFile } from "../files.js";
import { readOptions, type OptionsOf } from "../options.js";
import type { OutputSink, ProgramContext, ProgramOutcome, ProgramSpec, RequiredPlugin } from "../types.js";
import { OtherLanguageHost, outcomeOf } from "./language.js";
import { interpreterIn, noEnvironment, openToolchain, systemInterpreter, TOOLCHAINS } from "./python-toolchains.js";
import type { Toolchain } from "./python-toolchains.js";

const RULES = { virtualenv: "string", toolchain: TOOLCHAINS, typechecker: ["mypy", "pyright"] } as const;
const NO_SDK = 33;

interface Interpreter {
  readonly python: string;
  readonly env: Environment;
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
  private readonly toolchain: Toolchain;
  private found: Interpreter | undefined;

  constructor(spec: ProgramSpec) {
    super(spec);
    this.options = readOptions(RULES, spec.options);
    const { virtualenv: folder, toolchain = "auto" } = this.options;
    const virtualenv = folder ? resolve(this.location.projectDir, folder) : undefined;
    this.toolchain = openToolchain(toolchain, { ...this.location, env: spec.env, virtualenv });
  }

  protected async checkProgram(signal: AbortSignal): Promise<void> {
    requirePackageFiles("Running a Python program", this.programDir);
    const { python, env } = await this.interpreter(signal);
    const { typechecker } = this.options;
    if (!typechecker) return;
    const options = { cwd: this.programDir, env, signal };
    const { code, stdout, stderr } = await runSupervised(
      python,
      ["-m", typechecker, this.location.entryPoint],
      options,
    );
    if (code !== 0)
      throw new UserError(`${typechecker} failed.\n${stdout}${stderr}`.trimEnd(), { code: "program/type-error" });
  }

  protected async runProgram(context: ProgramContext): Promise<ProgramOutcome> {
    const { python, env } = await this.interpreter(context.signal);
    const { child, exited } = spawnSupervised(
      python,
      ["-u", packagePath("dist/langhost/src/languages/run_python.py")],
      {
        cwd: this.programDir,
        env,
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

  requiredPlugins(): Promise<RequiredPlugin[]> {
    return this.untilClosed(async (signal) => {
      const sites = await this.searchPath(signal);
      return sites.flatMap((site) => entriesOf(site).flatMap(({ name }) => pluginIn(join(site, name))));
    });
  }

  installDependencies(onOutput: OutputSink): Promise<void> {
    return this.toolchain.install((file, args, env = this.spec.env) =>
      this.untilClosed((signal) => runTool(file, args, { cwd: this.programDir, env, signal }, onOutput)),
    );
  }

  private async searchPath(signal: AbortSignal): Promise<string[]> {
    try {
      const { python, env } = await this.interpreter(signal);
      const script = "import sys; print(*sys.path, sep='\\n')";
      const { stdout } = await runSupervised(python, ["-c", script], { cwd: this.programDir, env, signal });
      return stdout.split(/\r?\n/).filter(Boolean);
    } catch (error) {
      // A destroy needs no environment, and a run reports that there is none.
      if (isUserError(error)) return [];
      throw error;
    }
  }

  private async interpreter(signal: AbortSignal): Promise<Interpreter> {
    this.found ??= this.activate(await this.toolchain.environment(signal));
    return this.found;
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
