import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { dirname, join, resolve } from "node:path";
import { packagePath, shorten } from "@purlin/support";
import { diskError } from "@purlin/support/files";
import { describeExit, runSupervised, type SuperviseOptions } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import { plugAndPlayArguments } from "../plug-and-play.js";
import { nativeBinary, type Compiler } from "../typescript/compilers.js";
import type { CompilerReport } from "./report.js";
import type { CheckSettings } from "./settings.js";

export interface CompilerRun {
  readonly compiler: Compiler;
  /** Otherwise the native binary runs, with no Node process before it. */
  readonly throughApi: boolean;
  /** Where the settings may be written. The first should be where packages resolve as they do for the program. */
  readonly scratchParents: readonly string[];
  readonly options: SuperviseOptions;
}

const DIAGNOSTIC = /^(?:(.+)\((\d+),(\d+)\): )?error TS(\d+): (.*(?:\n +.*)*)/gm;

/** The program and the engine run beside the check. With no core to spare, its threads only add to the work. */
const BUSY_CORES = 2;

/** Nearly all that the native compiler allocates stays in use, so collecting less often saves a fifth of its time. */
function nativeEnvironment(): Record<string, string> {
  const memory = Math.min(process.constrainedMemory() || Infinity, totalmem());
  return { GOGC: "400", GOMEMLIMIT: String(Math.floor(memory / 2)) };
}

function commandFor({ compiler, throughApi, options }: CompilerRun, config: string): [string, string[]] {
  if (!throughApi) {
    const threads = availableParallelism() > BUSY_CORES ? [] : ["--singleThreaded"];
    return [nativeBinary(compiler), ["--project", config, "--pretty", "false", "--listFiles", ...threads]];
  }
  const script = packagePath("dist/langhost/src/cmd/type-check.js");
  const forYarn = plugAndPlayArguments(options.cwd, options.env["NODE_OPTIONS"]);
  return [process.execPath, [...forYarn, script, JSON.stringify(compiler), config]];
}

function parseNativeOutput(output: string, cwd: string): CompilerReport {
  const text = output.replaceAll("\r\n", "\n");
  const diagnostics = [...text.matchAll(DIAGNOSTIC)].map(([, file, line, column, code, message]) => ({
    code: Number(code),
    message: message!,
    ...(file && { file: resolve(cwd, file), line: Number(line), column: Number(column) }),
  }));
  const listed = text.replace(DIAGNOSTIC, "").split("\n");
  return {
    diagnostics,
    files: listed.filter((line) => line && !line.startsWith("bundled:")).map((line) => resolve(cwd, line)),
  };
}

async function runOnce(run: CompilerRun, config: string): Promise<CompilerReport> {
  const { compiler, throughApi, options } = run;
  const env = { ...nativeEnvironment(), ...options.env };
  const result = await runSupervised(...commandFor(run, config), { ...options, env });
  if (throughApi && result.code === 0) return JSON.parse(result.stdout) as CompilerReport;
  const report = !throughApi && result.code !== null ? parseNativeOutput(result.stdout, options.cwd) : undefined;
  if (report && (result.code === 0 || report.diagnostics.length > 0)) return report;
  const problem = `The type check failed to run: TypeScript ${compiler.version} ${describeExit(result)}.`;
  throw new UserError(`${problem}\n${shorten(result.stderr, 2000)}`.trimEnd(), {
    code: "program/type-check-failed",
    fix: "To deploy without the check, set the runtime option `typecheck: false` in Pulumi.yaml.",
  });
}

/** One option on each line, so that the line of a complaint about the settings names the option. */
function formatSettings(options: readonly [string, unknown][], files: readonly string[]): string {
  const lines = options.map(([name, value]) => `${JSON.stringify(name)}: ${JSON.stringify(value)}`);
  return `{ "files": ${JSON.stringify(files)}, "compilerOptions": {\n${lines.join(",\n")}\n} }`;
}

/** Writes the settings to a new folder in the first place that takes them, and gives the file. */
function writeScratchConfig([parent, ...others]: readonly string[], text: string): string {
  let scratch: string | undefined;
  try {
    mkdirSync(parent!, { recursive: true });
    scratch = mkdtempSync(join(parent!, "purlin-check-"));
    const config = join(scratch, "tsconfig.json");
    writeFileSync(config, text);
    return config;
  } catch (error) {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
    if (others.length === 0) throw diskError("write the type check's settings to", parent!, error);
    return writeScratchConfig(others, text);
  }
}

export async function runCompiler(run: CompilerRun, settings: CheckSettings): Promise<CompilerReport> {
  let entries = Object.entries(settings.compilerOptions).filter(([, value]) => value !== undefined);
  for (;;) {
    const config = writeScratchConfig(run.scratchParents, formatSettings(entries, settings.files));
    const removeScratch = (): void => rmSync(dirname(config), { recursive: true, force: true });
    const report = await runOnce(run, config).finally(removeScratch);
    // An option from another version of TypeScript stops the whole check, so it goes.
    const refused = report.diagnostics.filter(({ file }) => file === config).map(({ line }) => line! - 2);
    const accepted = entries.filter((_entry, index) => !refused.includes(index));
    if (accepted.length === entries.length) return report;
    entries = accepted;
  }
}
