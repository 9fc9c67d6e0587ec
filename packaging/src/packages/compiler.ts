// Runs the running copy's own TypeScript compiler.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Runtime } from "@purlin/codegen";
import { installedPackage } from "@purlin/langhost";
import { packagePath } from "@purlin/support";
import { describeExit, runSupervised, type Environment } from "@purlin/support/processes";

const MOST_LINES_SHOWN = 20;

export interface CompilerError {
  /** From the folder that was compiled. */
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;
  readonly text: string;
}

function ownDependency(name: string): string {
  return dirname(createRequire(packagePath("package.json")).resolve(`${name}/package.json`));
}

/** The copy of an SDK that a package is checked against. Purlin stands in where the published one is not installed. */
export function sdkFolder(runtime: Runtime, authorFolder: string): string {
  const installed = runtime === "purlin" ? undefined : installedPackage(runtime, authorFolder);
  return installed?.folder ?? packagePath();
}

function parseError(text: string): CompilerError {
  const [, file, line, column, rest = text] = /^(.+?)\((\d+),(\d+)\): error TS\d+: (.*)/s.exec(text) ?? [];
  return { file, line: line ? Number(line) : undefined, column: column ? Number(column) : undefined, text: rest };
}

/** Compiles under `--strict`, and writes a tsconfig.json into the folder for that. */
export async function compile(
  folder: string,
  files: readonly string[],
  options: object,
  env: Environment,
): Promise<CompilerError[]> {
  const compilerOptions = {
    strict: true,
    target: "es2022",
    module: "nodenext",
    types: ["node"],
    typeRoots: [dirname(ownDependency("@types/node"))],
    ...options,
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  const tsc = join(ownDependency("typescript"), "bin", "tsc");
  const result = await runSupervised(process.execPath, [tsc, "-p", ".", "--pretty", "false"], { cwd: folder, env });
  if (result.code === 0) return [];
  const printed = (result.stdout + result.stderr).trim() || `The compiler ${describeExit(result)}.`;
  // An error goes on in the indented lines after it.
  return printed.split(/\r?\n(?=\S)/).map(parseError);
}

export function listErrors(errors: readonly CompilerError[]): string {
  const lines = errors.map(({ file, line, column, text }) => {
    const place = [file, line, column].filter((part) => part !== undefined).join(":");
    return `\n  ${place && `${place}: `}${text}`;
  });
  return lines.slice(0, MOST_LINES_SHOWN).join("");
}
