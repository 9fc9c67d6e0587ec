// Update, wait for a change that calls for another, and again.
import { writeFileSync } from "node:fs";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunRecord } from "@purlin/display";
import { printableLine, type Context } from "../kit/index.js";
import { FileUse } from "./file-use.js";
import type { FileWatcher } from "./file-watcher.js";
import { changedAt, Trigger, type FinishedUpdate } from "./trigger.js";

/** The disk's clock is coarse. An edit that follows our message must not seem to have come before the update's end. */
const CLOCK_MARGIN_MS = 50;

export interface Watch {
  readonly context: Context;
  readonly projectDir: string;
  readonly watcher: FileWatcher;
  /** Where the program's process notes the files that it uses. */
  readonly fileLog: string;
  readonly followsImports: boolean;
  /** Resolves also when the update fails. */
  readonly update: () => Promise<RunRecord | undefined>;
}

async function updateOnce({ projectDir, watcher, fileLog, followsImports, update }: Watch): Promise<FinishedUpdate> {
  writeFileSync(fileLog, "");
  const startedAt = Date.now();
  const record = await update();
  const endedAt = Date.now();
  const use = new FileUse(projectDir, fileLog, record);
  const added = followsImports ? await watcher.follow(use.filesToFollow()) : [];
  // Nobody was watching these between the program's read and now.
  for (const path of added) if (changedAt(path) > startedAt) watcher.noteChange(path);
  const hasFailed = record?.summary?.outcome !== "succeeded";
  watcher.awaitFiles(followsImports && hasFailed ? use.missingModules() : []);
  await sleep(CLOCK_MARGIN_MS);
  return { endedAt, use };
}

/** Ends when `signal` aborts. */
export async function keepUpdating(watch: Watch, signal: AbortSignal): Promise<void> {
  const { context, projectDir, watcher } = watch;
  const nameOf = (path: string): string => printableLine(relative(projectDir, path));
  const trigger = new Trigger();
  for (;;) {
    const finished = await updateOnce(watch);
    context.print(`\n${context.style.dim("Watching for changes. Ctrl-C ends it.")}`);
    let cause: string | undefined;
    while (cause === undefined) {
      const changed = await watcher.nextChanges(signal);
      if (signal.aborted) return;
      const verdict = trigger.judge(changed, finished);
      cause = verdict.cause;
      if (verdict.givenUpOn === undefined) continue;
      const name = nameOf(verdict.givenUpOn);
      context.warn(`${name} keeps changing during updates, so they seem to write it. Save a file to update again.`);
    }
    context.print(`\n${nameOf(cause)} changed.`);
  }
}
