import { join } from "node:path";
import { repoRoot } from "../../support/files.js";
import { must } from "../../support/process.js";
import { cleanEnv } from "../../support/project.js";

const TSC = join(repoRoot, "test/node_modules/typescript/bin/tsc");
const FLAGS = ["--noEmit", "--strict", "--target", "es2022", "--module", "node16", "--types", "node"];

/** Checks files with TypeScript 5.9, as an editor's language server would. */
export function typeCheck(cwd: string, ...args: string[]) {
  const types = ["--typeRoots", join(repoRoot, "node_modules/@types")];
  return must([process.execPath, TSC, ...FLAGS, ...types, ...args], { cwd, env: cleanEnv() });
}
