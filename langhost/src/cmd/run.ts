// What Pulumi's own Node host starts as `@pulumi/pulumi/cmd/run`, when that name is an alias of this package.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "@purlin/support";
import { installLoader } from "../loader/index.js";
import { OutputChecker } from "../loader/stale-output.js";
import { staleOutputDoubt } from "../node/doubts.js";
import { findEntry } from "../node/entry.js";
import { configFromEnvironment } from "../runner/environment.js";
import type { ProgramSetup, RunRequest } from "../runner/messages.js";
import { exitAfterFlush, runOnPurlin } from "../runner/on-purlin.js";
import { stackOutputsOf } from "../runner/stack-outputs.js";
import { checkTypes } from "../typecheck/index.js";

const TEXT_FLAGS = "monitor engine organization project stack pwd root-directory parallel sync tracing".split(" ");

const { values, positionals } = parseArgs({
  strict: false,
  options: Object.fromEntries(TEXT_FLAGS.map((name) => [name, { type: "string" } as const])),
});
const flag = (name: string): string => String(values[name] ?? "");
const [target, ...programArgs] = positionals;
if (target === undefined || !flag("monitor")) {
  console.error("This file is started by a language host. To run a program, use `purlin preview` or `purlin up`.");
  process.exit(2);
}

const programDir = realpathSync(flag("pwd") || ".");
const { PULUMI_NODEJS_TSCONFIG_PATH: tsconfig, PULUMI_NODEJS_TYPESCRIPT: typescript } = process.env;
const setup: ProgramSetup = {
  projectDir: realpathSync(flag("root-directory") || programDir),
  programDir,
  sdk: { kind: "purlin", root: packagePath() },
  transform: typescript !== undefined,
  tsconfig: tsconfig && resolve(programDir, tsconfig),
};
const request: RunRequest = {
  monitorAddress: flag("monitor"),
  engineAddress: flag("engine"),
  organization: flag("organization"),
  project: flag("project"),
  stack: flag("stack"),
  parallel: Number(flag("parallel")),
  dryRun: ["true", true].includes(values["dry-run"] ?? false),
  config: configFromEnvironment(),
};

async function program(): Promise<unknown> {
  const entry = findEntry(programDir, target!, setup.transform);
  if (setup.transform) await checkTypes({ ...setup, entry }, process.env);
  const loader = installLoader({ ...setup, stored: undefined, sdkRoot: setup.sdk.root });
  const { exports } = await loader.load(entry);
  const stale = new OutputChecker(loader.tree).staleAmongLoaded(entry);
  // Only a failure keeps that engine from deleting.
  if (stale) throw staleOutputDoubt(setup.projectDir, stale);
  return stackOutputsOf(exports, loader.tree.isEsModule(entry));
}

let hasFinished = false;
// That host takes exit code 0 as leave to delete whatever was not registered.
process.on("exit", (code) => {
  if (hasFinished || code !== 0) return;
  console.error("The program exited before it had finished.");
  process.exitCode = 1;
});
process.chdir(programDir);
process.argv = [...process.argv.slice(0, 2), ...programArgs];
void runOnPurlin(setup, request, program).then((succeeded) => {
  hasFinished = true;
  return exitAfterFlush(succeeded);
});
