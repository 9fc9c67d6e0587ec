import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { packagePath, shorten } from "@purlin/support";
import { diskError } from "@purlin/support/files";
import { describeExit, runSupervised, type SuperviseOptions } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import { isFile } from "../files.js";
import { installedPackage } from "../manifest.js";
import type { CheckSettings } from "./settings.js";

export interface Compiler {
  readonly folder: string;
  readonly version: string;
  readonly major: number;
  readonly minor: number;
}

export interface TypeDiagnostic {
  readonly code: number;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

export interface CompilerReport {
  readonly diagnostics: readonly TypeDiagnostic[];
  /** Every file that the compiler read. */
  readonly files: readonly string[];
  /** The compiler is too old for the syntax of some declaration file. */
  readonly isOutdated?: boolean;
}

const FIRST_NATIVE_MAJOR = 7;
const DIAGNOSTIC = /^(?:(.+)\((\d+),(\d+)\): )?error TS(\d+): (.*(?:\n +.*)*)/gm;

/** The `typescript` that code in this folder would import. */
export function compilerFor(folder: string): Compiler | undefined {
  const found = installedPackage("typescript", folder);
  if (!found?.manifest.version) return undefined;
  const [major = 0, minor = 0] = found.manifest.version.split(".").map(Number);
  return { folder: found.folder, version: found.manifest.version, major, minor };
}

export function ourCompiler(): Compiler {
  const compiler = compilerFor(packagePath());
  if (compiler) return compiler;
  throw new UserError("The package `typescript` is missing from the install of Purlin.", {
    code: "program/type-check-failed",
    fix: "Run `npm install` again.",
  });
}

function commandFor({ folder, major }: Compiler, config: string): [string, string[]] {
  if (major < FIRST_NATIVE_MAJOR) {
    return [process.execPath, [packagePath("dist/langhost/src/cmd/type-check.js"), folder, config]];
  }
  const args = ["--project", config, "--pretty", "false", "--listFiles"];
  // The launcher is a Node process that only starts this binary.
  const binaries = installedPackage(`@typescript/typescript-${process.platform}-${process.arch}`, folder);
  const binary = binaries && join(binaries.folder, "lib", process.platform === "win32" ? "tsc.exe" : "tsc");
  return binary && isFile(binary) ? [binary, args] : [process.execPath, [join(folder, "bin", "tsc"), ...args]];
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

async function runOnce(compiler: Compiler, config: string, options: SuperviseOptions): Promise<CompilerReport> {
  const result = await runSupervised(...commandFor(compiler, config), options);
  const isNative = compiler.major >= FIRST_NATIVE_MAJOR;
  if (!isNative && result.code === 0) return JSON.parse(result.stdout) as CompilerReport;
  const report = isNative && result.code !== null ? parseNativeOutput(result.stdout, options.cwd) : undefined;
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

/** The first of `scratchParents` should be where packages resolve as they do for the program. */
export async function runCompiler(
  compiler: Compiler,
  settings: CheckSettings,
  scratchParents: readonly string[],
  options: SuperviseOptions,
): Promise<CompilerReport> {
  let entries = Object.entries(settings.compilerOptions).filter(([, value]) => value !== undefined);
  for (;;) {
    const config = writeScratchConfig(scratchParents, formatSettings(entries, settings.files));
    const removeScratch = (): void => rmSync(dirname(config), { recursive: true, force: true });
    const report = await runOnce(compiler, config, options).finally(removeScratch);
    // An option from another version of TypeScript stops the whole check, so it goes.
    const refused = report.diagnostics.filter(({ file }) => file === config).map(({ line }) => line! - 2);
    const accepted = entries.filter((_entry, index) => !refused.includes(index));
    if (accepted.length === entries.length) return report;
    entries = accepted;
  }
}
