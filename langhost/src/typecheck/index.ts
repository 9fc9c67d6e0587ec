import { join, relative } from "node:path";
import { FILE_LOG_VARIABLE, formatLocation } from "@purlin/support";
import { readJsonCache, writeJsonCache } from "@purlin/support/files";
import type { Environment } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import { cacheFolder, digest } from "../files.js";
import { isTypeScript, SourceTree } from "../loader/source-tree.js";
import { pnpRoot } from "../plug-and-play.js";
import { compilerFor } from "../typescript/compilers.js";
import { transpilesOnly, tsNodeSwitch } from "../typescript/transpile-only.js";
import { fingerprint, sourceHashOf } from "./inputs.js";
import type { TypeDiagnostic } from "./report.js";
import type { CheckedProgram } from "./settings.js";
import { TypeCheck } from "./verdict.js";
import { logImports } from "./watched-files.js";

interface PassedCheck {
  readonly key: string;
  readonly files: readonly string[];
  readonly hash: string;
  /** Of the user's own files. It shows an edit without a look at thousands of declarations. */
  readonly sourceHash: string;
}

const MOST_SHOWN = 20;
// File times come from a clock that lags a little behind ours.
const CLOCK_SLACK_MS = 20;

function adviceFor(tree: SourceTree): string | undefined {
  if (!tree.comesFromPulumi || compilerFor(tree.programDir).origin !== "purlin") return undefined;
  return "If Pulumi accepts this program, install typescript@5. Without it, Purlin uses its own, stricter compiler.";
}

function typeError(errors: readonly TypeDiagnostic[], tree: SourceTree): UserError {
  const lines = errors.slice(0, MOST_SHOWN).map(({ file, line, column, code, message }) => {
    const at = file ? `${formatLocation({ file: relative(tree.projectDir, file), line, column })}: ` : "";
    return `${at}${message} (TS${code})`.replace(/(\n[^]*) (\(TS\d+\))$/, " $2$1");
  });
  if (errors.length > MOST_SHOWN) lines.push(`... and ${errors.length - MOST_SHOWN} more.`);
  const count = errors.length === 1 ? "a type error" : `${errors.length} type errors`;
  const message = [`The program has ${count}.`, ...lines].join("\n");
  return new UserError(message, { code: "program/type-error", fix: adviceFor(tree) });
}

function isTurnedOff(tree: SourceTree, env: Environment): boolean {
  const tsconfig = tree.projectTsconfig();
  const onlyLogs = tsNodeSwitch(env["TS_NODE_LOG_ERROR"]) ?? tsconfig?.tsNode.logError;
  return Boolean(onlyLogs) || transpilesOnly(tsconfig, env);
}

/** Rejects with the type errors of the files that the entry loads. A pass is remembered while its inputs last. */
export async function checkTypes(program: CheckedProgram, env: Environment, signal?: AbortSignal): Promise<void> {
  const { projectDir, programDir, entry } = program;
  if (!isTypeScript(entry)) return;
  const tree = new SourceTree({ projectDir, programDir, tsconfig: program.tsconfig });
  if (isTurnedOff(tree, env)) return;

  const check = new TypeCheck(program, tree, { cwd: programDir, env, signal });
  const cache = cacheFolder(programDir);
  const cacheFile = cache && join(cache, "checks", digest(entry));
  const key = check.key();
  const passed = cacheFile ? readJsonCache<PassedCheck>(cacheFile) : undefined;
  const isUnedited = passed?.key === key && sourceHashOf(passed.files, tree) === passed.sourceHash;
  if (isUnedited && fingerprint(passed.files).hash === passed.hash) return;

  const startedAt = Date.now();
  const verdict = await check.run();
  if (verdict.errors.length > 0) {
    const fileLog = env[FILE_LOG_VARIABLE];
    if (fileLog) logImports(fileLog, tree, entry);
    throw typeError(verdict.errors, tree);
  }

  const yarnRoot = pnpRoot(programDir);
  const files = [...verdict.files, ...(yarnRoot ? [join(yarnRoot, ".pnp.cjs")] : [])];
  const { hash, changedAt } = fingerprint(files);
  // The compiler may not have seen an edit that was made while it ran.
  const isSettled = changedAt < startedAt - CLOCK_SLACK_MS;
  if (!cacheFile || !isSettled || verdict.files.length === 0) return;
  writeJsonCache(cacheFile, { key, files, hash, sourceHash: sourceHashOf(files, tree) });
}
