import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { ResourceMonitor } from "@purlin/protocol/messages";
import { connect, implement, serve } from "@purlin/protocol/rpc";
import { rootStackUrn } from "@purlin/protocol/urn";
import { findExecutable, runSupervised, type Environment, type FinishedProcess } from "@purlin/support/processes";
import { requireTool, runStreaming, runTool } from "../commands.js";
import { UserError } from "../error-codes.js";
import { isFile } from "../files.js";
import { badOption, readOptions, type OptionsOf } from "../options.js";
import type { OutputSink, ProgramContext, ProgramOutcome, ProgramSpec, RequiredPlugin } from "../types.js";
import { OtherLanguageHost, outcomeOf } from "./language.js";

const RULES = { binary: "string", buildTarget: "string" } as const;
const SDK_MODULE = "github.com/pulumi/pulumi/sdk/v3";
/** What Go says once a program imports an added package that `go mod tidy` dropped, or that needs more modules. */
const GO_MOD_IS_BEHIND = /is replaced but not required|updates to go\.mod needed/;

function buildFix(output: string): string | undefined {
  if (/replacement directory .*sdks.* does not exist|reading .*sdks.*go\.mod/.test(output))
    return "Run `purlin install`.";
  if (output.includes("go.mod file not found"))
    return `Run \`go mod init NAME && go get ${SDK_MODULE} && go mod tidy\`.`;
  return /no required module provides|missing go\.sum entry/.test(output) ? "Run `go mod tidy`." : undefined;
}

function runEnvironment(context: ProgramContext, projectDir: string, monitorAddress: string): Environment {
  return {
    PULUMI_ORGANIZATION: context.organization,
    PULUMI_PROJECT: context.project,
    PULUMI_STACK: context.stack,
    PULUMI_ROOT_DIRECTORY: projectDir,
    PULUMI_CONFIG: JSON.stringify(context.config.values),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(context.config.secretKeys),
    PULUMI_DRY_RUN: String(context.dryRun),
    PULUMI_PARALLEL: String(context.parallel),
    PULUMI_MONITOR: monitorAddress,
    PULUMI_ENGINE: context.engineAddress,
  };
}

/** Builds and runs a program on Pulumi's Go module. */
export class GoHost extends OtherLanguageHost {
  private readonly options: OptionsOf<typeof RULES>;
  private scratch: string | undefined;
  private executable = "";

  constructor(spec: ProgramSpec) {
    super(spec);
    this.options = readOptions(RULES, spec.options);
    if (this.options.binary && this.options.buildTarget) {
      throw badOption('The runtime options "binary" and "buildTarget" cannot both be set.');
    }
  }

  protected async checkProgram(signal: AbortSignal): Promise<void> {
    const { binary, buildTarget } = this.options;
    this.executable = binary ? this.findBinary(binary) : await this.build(buildTarget, signal);
  }

  protected async runProgram(context: ProgramContext): Promise<ProgramOutcome> {
    // The stack's outputs are registered last, which is the one sign that `os.Exit(0)` did not cut the program short.
    let hasFinished = false;
    const connection = context.monitor ? undefined : connect(ResourceMonitor, context.monitorAddress);
    const monitor = context.monitor ?? connection!;
    const registerResourceOutputs: typeof monitor.registerResourceOutputs = (request) => {
      hasFinished ||= request.urn === rootStackUrn(context.stack, context.project);
      return monitor.registerResourceOutputs(request);
    };
    const server = await serve(implement(ResourceMonitor, { ...monitor, registerResourceOutputs }));
    try {
      const env = { ...this.spec.env, ...runEnvironment(context, this.location.projectDir, server.address) };
      const options = { cwd: this.programDir, env, signal: context.signal };
      const exit = await runStreaming(this.executable, [], options, context.onOutput);
      return outcomeOf(exit, hasFinished);
    } finally {
      await server.close();
      connection?.close();
    }
  }

  /** Go packages name their plugin's version in each registration. */
  async requiredPlugins(): Promise<RequiredPlugin[]> {
    return [];
  }

  installDependencies(onOutput: OutputSink): Promise<void> {
    const options = { cwd: this.programDir, env: this.spec.env };
    return this.untilClosed((signal) => runTool(this.go(), ["mod", "tidy"], { ...options, signal }, onOutput));
  }

  override async close(): Promise<void> {
    await super.close();
    if (this.scratch) rmSync(this.scratch, { recursive: true, force: true });
  }

  private go(): string {
    return requireTool("go", this.spec.env, "Install Go (`apt install golang` or `brew install go`).");
  }

  private findBinary(binary: string): string {
    const local = [this.programDir, this.location.projectDir].map((folder) => resolve(folder, binary)).find(isFile);
    const found = local ?? findExecutable(binary, this.spec.env);
    if (!found)
      throw badOption(`The runtime option "binary" names ${binary}, which does not exist.`, "Build it first.");
    return found;
  }

  private async build(target: string | undefined, signal: AbortSignal): Promise<string> {
    const go = this.go();
    if (!target) this.scratch = mkdtempSync(join(tmpdir(), "purlin-go-"));
    const output = target ? resolve(this.programDir, target) : join(this.scratch!, "program.exe");
    const options = { cwd: this.programDir, env: this.spec.env, signal };
    const build = (...flags: string[]): Promise<FinishedProcess> =>
      runSupervised(go, ["build", ...flags, "-o", output, "."], options);
    const first = await build();
    const { code, stderr } = GO_MOD_IS_BEHIND.test(first.stderr) ? await build("-mod=mod") : first;
    if (code === 0) return output;
    throw new UserError(`The program does not compile.\n${stderr.trimEnd()}`, {
      code: "program/build",
      fix: buildFix(stderr),
    });
  }
}
