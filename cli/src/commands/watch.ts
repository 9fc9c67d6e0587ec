import { relative, resolve } from "node:path";
import { styleFor } from "../dispatch/create-context.js";
import { describeError } from "../dispatch/describe-error.js";
import { lockTimeoutFlag } from "../kit/duration.js";
import { defineCommand, flag, printableLine } from "../kit/index.js";
import { FileWatcher } from "../operation/file-watcher.js";
import * as groups from "../operation/flags.js";
import { openStack } from "../operation/open-stack.js";
import { requestFrom } from "../operation/options.js";
import { showRun } from "../operation/shown-run.js";
import { withStopSignals } from "../operation/signals.js";

const { refresh, secretsProvider } = groups.singleFlags;

export const command = defineCommand({
  description:
    "Updates the stack now and after each change in the project's folder, with no preview and no question. " +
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
  async run({ flags }, context) {
    const request = requestFrom("update", flags, context);
    const session = await openStack(flags, context);
    const { dir } = session.project;
    const watcher = await FileWatcher.start(
      flags.path.length > 0 ? flags.path.map((path) => resolve(dir, path)) : [dir],
    );
    const report = (error: unknown): void => {
      context.stderr.write(describeError(error, styleFor(context.stderr, context.env), context.verbose));
    };
    const watching = withStopSignals(context, async (signals) => {
      for (;;) {
        session.workspace.reloadProject();
        await showRun({ session, flags, context }, { ...request, ...signals, dryRun: false }).catch(
          (error: unknown) => {
            if (signals.signal.aborted) throw error;
            report(error);
          },
        );
        context.print(`\n${context.style.dim("Watching for changes. Ctrl-C ends it.")}`);
        const changed = await watcher.nextChange(signals.signal);
        if (changed === undefined) return;
        context.print(`\n${printableLine(relative(dir, changed))} changed.`);
      }
    });
    await watching.finally(() => watcher.close());
  },
});
