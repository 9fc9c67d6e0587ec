import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { formatLocation } from "@purlin/support";
import { readJsonCache, writeJsonCache } from "@purlin/support/files";
import type { Environment } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import { cacheFolder, digest, isInNodeModules } from "../files.js";
import { isTypeScript, SourceTree } from "../loader/source-tree.js";
import { installedPackage } from "../manifest.js";
import { compilerFor, ourCompiler, runCompiler } from "./compiler.js";
import type { Compiler, CompilerReport, TypeDiagnostic } from "./compiler.js";
import { fingerprint } from "./inputs.js";
import { checkSettings, type CheckedProgram } from "./settings.js";

interface PassedCheck {
  readonly key: string;
  readonly files: readonly string[];
  readonly hash: string;
}

const MOST_SHOWN = 20;
// File times come from a clock that lags a little behind ours.
const CLOCK_SLACK_MS = 20;

// Complaints about mixing module systems, which the loader allows.
const MODULE_SYSTEM_CODES = new Set(
  [
    [1309, 1375, 1378, 1431, 1432, 2853, 2854], // top-level await
    [1343, 1470], // import.meta
    [1202, 1203, 1286, 1287, 1293, 1295], // import =, export = and ES syntax in CommonJS
    [1323, 1324, 1471, 1479, 1541, 1542], // importing an ES module
    [1543, 2821, 2823, 2856], // import attributes
    [2441, 2691, 5097], // a module's own `require`, and imports that end in .ts
  ].flat(),
);

function errorsOf({ diagnostics }: CompilerReport, projectDir: string): TypeDiagnostic[] {
  const isInstalled = (file: string): boolean => isInNodeModules(`/${relative(projectDir, file)}`);
  const isOwn = ({ file, code }: TypeDiagnostic): boolean => !file || !isInstalled(file) || code < 2000;
  return diagnostics.filter((diagnostic) => isOwn(diagnostic) && !MODULE_SYSTEM_CODES.has(diagnostic.code));
}

/** Pulumi checks such a project with TypeScript 3.8, so its errors may be news to the user. */
function adviceFor(programDir: string): string | undefined {
  const comesFromPulumi = installedPackage("@pulumi/pulumi", programDir)?.manifest.name === "@pulumi/pulumi";
  if (!comesFromPulumi || compilerFor(programDir)) return undefined;
  return "The project has no `typescript`, so Purlin's checked it, which is stricter than Pulumi's. If the program ran under Pulumi, install typescript@5, or set the runtime option `typecheck: false`.";
}

function typeError(errors: readonly TypeDiagnostic[], { projectDir, programDir }: CheckedProgram): UserError {
  const lines = errors.slice(0, MOST_SHOWN).map(({ file, line, column, code, message }) => {
    const at = file ? `${formatLocation({ file: relative(projectDir, file), line, column })}: ` : "";
    return `${at}${message} (TS${code})`.replace(/(\n[^]*) (\(TS\d+\))$/, " $2$1");
  });
  if (errors.length > MOST_SHOWN) lines.push(`... and ${errors.length - MOST_SHOWN} more.`);
  const count = errors.length === 1 ? "a type error" : `${errors.length} type errors`;
  const message = [`The program has ${count}.`, ...lines].join("\n");
  return new UserError(message, { code: "program/type-error", fix: adviceFor(programDir) });
}

/** Rejects with the type errors of the files that the entry imports. A pass is remembered while its inputs last. */
export async function checkTypes(program: CheckedProgram, env: Environment, signal?: AbortSignal): Promise<void> {
  const { projectDir, programDir, entry } = program;
  if (!isTypeScript(entry) || env["PULUMI_NODEJS_TRANSPILE_ONLY"] === "true") return;
  const tsconfig = new SourceTree({ projectDir, programDir, tsconfig: program.tsconfig }).projectTsconfig();
  if (tsconfig?.config.compilerOptions?.noCheck) return;

  const compiler = compilerFor(programDir) ?? ourCompiler();
  const settings = checkSettings(program, tsconfig, compiler);
  const cache = cacheFolder(programDir);
  const cacheFile = cache && join(cache, "checks", digest(entry));
  const key = digest(JSON.stringify([compiler, settings]));
  const passed = cacheFile ? readJsonCache<PassedCheck>(cacheFile) : undefined;
  if (passed?.key === key && fingerprint(passed.files).hash === passed.hash) return;

  const startedAt = Date.now();
  const runWith = (chosen: Compiler): Promise<CompilerReport> =>
    runCompiler(chosen, checkSettings(program, tsconfig, chosen), cache ? [cache, tmpdir()] : [tmpdir()], {
      cwd: projectDir,
      env,
      signal,
    });
  let report = await runWith(compiler);
  // A compiler that cannot read the SDK's declarations would blame the program for it.
  if (report.isOutdated && errorsOf(report, projectDir).length > 0) report = await runWith(ourCompiler());
  const errors = errorsOf(report, projectDir);
  if (errors.length > 0) throw typeError(errors, program);

  const { hash, changedAt } = fingerprint(report.files);
  // The compiler may not have seen an edit that was made while it ran.
  const isSettled = changedAt < startedAt - CLOCK_SLACK_MS;
  if (cacheFile && isSettled && report.files.length > 0) writeJsonCache(cacheFile, { key, files: report.files, hash });
}
