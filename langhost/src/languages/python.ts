import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { isUserError, packagePath, requirePackageFiles } from "@purlin/support";
import { runSupervised, spawnSupervised } from "@purlin/support/processes";
import { forwardOutput } from "../commands.js";
import { UserError } from "../error-codes.js";
import { entriesOf } from "../files.js";
import type { OutputSink, ProgramContext, ProgramOutcome, ProgramSpec, RequiredPlugin } from "../types.js";
import { OtherLanguageHost, outcomeOf } from "./language.js";
import { PythonEnvironment } from "./python-environment.js";

const NO_SDK = 33;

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
  private readonly environment: PythonEnvironment;

  constructor(spec: ProgramSpec) {
    super(spec);
    this.environment = new PythonEnvironment(spec);
  }

  protected async checkProgram(signal: AbortSignal): Promise<void> {
    requirePackageFiles("Running a Python program", this.programDir);
    const { python, env } = await this.environment.interpreter(signal);
    const { typechecker } = this.environment.options;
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
    const { python, env } = await this.environment.interpreter(context.signal);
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
    return this.untilClosed((signal) => this.environment.install(onOutput, signal));
  }

  private async searchPath(signal: AbortSignal): Promise<string[]> {
    try {
      const { python, env } = await this.environment.interpreter(signal);
      const script = "import sys; print(*sys.path, sep='\\n')";
      const { stdout } = await runSupervised(python, ["-c", script], { cwd: this.programDir, env, signal });
      return stdout.split(/\r?\n/).filter(Boolean);
    } catch (error) {
      // A destroy needs no environment, and a run reports that there is none.
      if (isUserError(error)) return [];
      throw error;
    }
  }
}
