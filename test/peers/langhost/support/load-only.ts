// Loads a program with the loader alone, which is quicker than a host and an engine around it.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { linkPackage, repoRoot, scratch, writeFiles } from "../../../support/files.js";
import { run } from "../../../support/process.js";
import { cleanEnv, publishedSdk } from "../../../support/project.js";

export const TYPESCRIPT_5 = realpathSync(join(repoRoot, "test/node_modules/typescript"));

/** Here the published SDK can reach TypeScript 5. This stands for one that has only its own compiler. */
export const LONE_SDK = {
  files: { "node_modules/@pulumi/pulumi/package.json": '{ "name": "@pulumi/pulumi" }' },
  packages: { "@pulumi/pulumi/vendor": join(publishedSdk, "vendor") },
};

const SCRIPT = `
const folder = process.cwd();
const { installLoader } = require(${JSON.stringify(join(repoRoot, "dist/langhost/src/loader/index.js"))});
installLoader({ projectDir: folder, programDir: folder, transform: true })
  .load(require("node:path").resolve(process.argv[1]))
  .then(async ({ exports }) => ({ result: await exports.result }), (error) => ({ error: error.message, stack: error.stack }))
  .then((outcome) => console.log(JSON.stringify(outcome)));`;

export const tsconfig = (compilerOptions: object, more = {}) => ({
  "tsconfig.json": JSON.stringify({ compilerOptions, ...more }),
});

/** `packages` are linked into `node_modules`, by name. */
export function folderWith(files: Record<string, string>, packages: Record<string, string> = {}): string {
  const dir = join(scratch(), "project");
  writeFiles(dir, { "node_modules/.keep": "", ...files });
  for (const [name, target] of Object.entries(packages))
    linkPackage(dir, name, join(target.startsWith(".") ? dir : "", target));
  return dir;
}

/** Gives what the entry exports as `result`, or its `error`. */
export async function loadOnly(dir: string, { entry = "index.ts", node = process.execPath, env = {} } = {}) {
  const { stdout, output } = await run([node, "-e", SCRIPT, entry], { cwd: dir, env: { ...cleanEnv(), ...env } });
  return stdout ? JSON.parse(stdout) : { error: output };
}
