import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { OperationOptions } from "@purlin/automation/operations";
import type { RunRecord } from "@purlin/display";
import { FILE_LOG_VARIABLE } from "@purlin/support";
import { styleFor } from "../dispatch/create-context.js";
import { describeError } from "../dispatch/describe-error.js";
import { lockTimeoutFlag } from "../kit/duration.js";
import { defineCommand, flag, type Context } from "../kit/index.js";
import * as groups from "../operation/flags.js";
import { openStack } from "../operation/open-stack.js";
import { requestFrom } from "../operation/options.js";
import { showRun, type ShownRun, type Stage } from "../operation/shown-run.js";
import { withStopSignals } from "../operation/signals.js";
import { FileWatcher } from "../watch/file-watcher.js";
import { keepUpdating } from "../watch/loop.js";

const { refresh, secretsProvider } = groups.singleFlags;

/** Prints a failure and goes on, unless the user has cancelled. */
async function tryUpdate(stage: Stage, options: OperationOptions): Promise<RunRecord | undefined> {
  const { session, context } = stage;
  let record: RunRecord | undefined;
  const afterRun = async (shown: ShownRun): Promise<void> => void (record = shown.record);
  try {
    session.workspace.reloadProject();
    await showRun({ ...stage, afterRun }, options);
  } catch (error) {
    if (options.signal?.aborted) throw error;
    context.stderr.write(describeError(error, styleFor(context.stderr, context.env), context.verbose));
  }
  return record;
}

export const command = defineCommand({
  description:
    "Updates the stack now and after each change to the project's folder or to a file that the program imports, " +
    "with no preview and no question. " +
    "It is meant for development stacks. A failed update does not end it; Ctrl-C does.",
  examples: ["purlin watch", "purlin watch --path src --path ../shared"],
  flags: {
    path: flag.list("Watch this file or folder, relative to the project, instead of the project", { value: "PATH" }),
    refresh,
    lockTimeout: lockTimeoutFlag,
    ...groups.configFlags,
    ...groups.policyFlags,
    ...groups.commonFlags,
    secretsProvider,
  },
  async run({ flags }, outer) {
    const scratch = await mkdtemp(join(tmpdir(), "purlin-watch-"));
    const fileLog = join(scratch, "files");
    const context: Context = { ...outer, env: { ...outer.env, [FILE_LOG_VARIABLE]: fileLog } };
    let watcher: FileWatcher | undefined;
    try {
      const request = requestFrom("update", flags, context);
      const session = await openStack(flags, context);
      const projectDir = session.project.dir;
      const named = flags.path.map((path) => resolve(projectDir, path));
      watcher = await FileWatcher.start(named.length > 0 ? named : [projectDir]);
      const watch = { context, projectDir, watcher, fileLog, followsImports: named.length === 0 };
      await withStopSignals(context, (signals) => {
        const update = (): Promise<RunRecord | undefined> =>
          tryUpdate({ session, flags, context }, { ...request, ...signals, dryRun: false });
        return keepUpdating({ ...watch, update }, signals.signal);
      });
    } finally {
      await watcher?.close();
      await rm(scratch, { recursive: true, force: true });
    }
  },
});
