// Builds dist/ with nothing but the root's own dependencies, so that `npm install git+...` can run it.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { bundleCli } from "./build/bundle.js";
import { shipLibraries } from "./build/libraries.js";
import { link } from "./build/link.js";
import { refuseOlderCli } from "./build/older-cli.js";
import { collect, publish, type Output } from "./build/output.js";
import { dropPrivateTypes } from "./build/public-types.js";
import { buildServer } from "./build/server.js";
import { isTestFile, root, workspaces, workspaceScripts } from "./workspaces.js";

const SYSTEM_SDK = "generated/system";

/** A `prebuild*.ts` script exports `prebuild`, which writes `*.built.js` files beside the source. */
async function runPrebuildScripts(): Promise<void> {
  for (const script of workspaceScripts("prebuild")) {
    const { prebuild } = require(script) as { prebuild: () => void | Promise<void> };
    await prebuild();
  }
}

function compile(output: Output): void {
  const tsc = join(dirname(require.resolve("typescript/package.json")), "bin", "tsc");
  const { status } = spawnSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { cwd: root, stdio: "inherit" });
  if (status !== 0) throw new Error("The TypeScript compiler failed.");
  // The compiler keeps its output between builds, also that of files which are gone.
  const hasSource = (name: string): boolean => existsSync(join(root, name.replace(/\.(js|d\.ts)$/, ".ts")));
  collect(output, join(root, "node_modules/.cache/purlin-build"), "", hasSource);
}

function copyAssets(output: Output): void {
  for (const { folder } of workspaces) {
    const isAsset = (name: string): boolean => !name.endsWith(".ts") && !isTestFile(name);
    collect(output, join(root, folder, "src"), `${folder}/src`, isAsset);
    collect(output, join(root, folder, "templates"), `${folder}/templates`, () => true);
  }
  collect(output, join(root, SYSTEM_SDK), SYSTEM_SDK, (name) => /\.(js|d\.ts)$/.test(name));
}

async function build(): Promise<void> {
  await runPrebuildScripts();
  const output: Output = new Map();
  compile(output);
  copyAssets(output);
  // The server is a package of its own.
  for (const file of output.keys()) {
    if (file.startsWith("server/")) output.delete(file);
  }
  link(output);
  dropPrivateTypes(output);
  await Promise.all([bundleCli(output), shipLibraries(output), buildServer()]);
  refuseOlderCli(output);
  publish(output);
}

void build();
