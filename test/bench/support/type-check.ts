import { join } from "node:path";
import { repoRoot } from "../../support/files.js";
import { must } from "../../support/process.js";
import { cleanEnv } from "../../support/project.js";

const COMPILERS = {
  "5.9": join(repoRoot, "test/node_modules/typescript/bin/tsc"),
  "7": join(repoRoot, "node_modules/typescript/bin/tsc"),
};
const FLAGS = ["--noEmit", "--strict", "--target", "es2022", "--module", "node16", "--types", "node"];

export function typeCheck(compiler: keyof typeof COMPILERS, cwd: string, ...args: string[]) {
  const types = ["--typeRoots", join(repoRoot, "node_modules/@types")];
  return must([process.execPath, COMPILERS[compiler], ...FLAGS, ...types, ...args], { cwd, env: cleanEnv() });
}
