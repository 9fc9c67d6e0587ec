import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Runtime } from "@purlin/codegen";
import { packagePath } from "@purlin/support";
import { runSupervised } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import { findInstalled, linkPackage } from "./link.js";
import type { SchemaRequest } from "./source.js";

const MOST_LINES_SHOWN = 20;

function ownDependency(name: string): string {
  return dirname(createRequire(packagePath("package.json")).resolve(`${name}/package.json`));
}

/** Compiles the declarations in `staging/package` under `--strict`, against the SDK that they import. */
export async function typeCheck(staging: string, runtime: Runtime, { dir, env }: SchemaRequest): Promise<void> {
  // Purlin's types stand in for the published SDK where that is not installed.
  const sdk = runtime === "purlin" ? undefined : findInstalled(dir, runtime);
  linkPackage(staging, runtime, sdk ?? packagePath());
  linkPackage(staging, "@types/node", ownDependency("@types/node"));
  const compilerOptions = { strict: true, noEmit: true, target: "es2022", module: "nodenext", types: ["node"] };
  writeFileSync(join(staging, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["package/index.d.ts"] }));
  const tsc = join(ownDependency("typescript"), "bin", "tsc");
  const result = await runSupervised(process.execPath, [tsc, "-p", ".", "--pretty", "false"], { cwd: staging, env });
  rmSync(join(staging, "node_modules"), { recursive: true });
  const lines = (result.stdout + result.stderr).split("\n").filter(Boolean);
  // An error in the SDK's own dependencies, as they are installed here, is no fault of the package.
  const isElsewhere = (line: string): boolean => /^(\s|(?!package\/)\S.*\(\d+,\d+\): error)/.test(line);
  const faults = lines.filter((line) => !isElsewhere(line));
  if (result.code === 0 || (lines.length > 0 && faults.length === 0)) return;
  throw new UserError(`The generated package does not compile.\n${faults.slice(0, MOST_LINES_SHOWN).join("\n")}`, {
    code: "package/type-error",
    fix: "Nothing was published. This is a fault of the generator: please report it with the schema.",
  });
}
