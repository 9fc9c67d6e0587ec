// One run of the engine, with its display, event log and reports.
import type { StackSession } from "@purlin/automation";
import { type NextRun, type OperationOptions, type OperationResult, runOperation } from "@purlin/automation/operations";
import { openEventLog, printableLine, PulumiEventConverter, RunRecord, type EngineEvent } from "@purlin/display";
import { messageOf } from "@purlin/support";
import { chooseDisplay, printsJson } from "../display/choose-display.js";
import type { Display } from "../display/display.js";
import { UserError } from "../error-codes.js";
import type { Context } from "../kit/context.js";
import type { OperationFlags } from "./flags.js";
import { cancelled } from "./signals.js";

/** A stack, and how the user wants to see what happens to it. */
export interface Stage {
  readonly session: StackSession;
  readonly flags: OperationFlags;
  readonly context: Context;
  /** The preview that the run follows. */
  readonly previewed?: RunRecord;
  /** Shared by a preview and the run that follows it. */
  readonly nextRun?: NextRun;
  /** Called after each run that started, before a failure is thrown. */
  readonly afterRun?: (run: ShownRun) => Promise<void>;
}

export interface ShownRun {
  readonly result: OperationResult;
  readonly record: RunRecord;
}

interface EventLogger {
  start(record: RunRecord): (event: EngineEvent) => void;
  close(): Promise<void>;
}

async function openLogger(target: string, { flags, context }: Stage): Promise<EventLogger> {
  const log = await openEventLog(target, context);
  return {
    start({ run }) {
      const converter = new PulumiEventConverter(run, flags, (event) => log.write(event));
      return (event) => converter.onEvent(event);
    },
    close: () => log.close().catch((error: unknown) => context.warn(messageOf(error))),
  };
}

async function runAndShow(stage: Stage, options: OperationOptions, isLastRun: boolean): Promise<ShownRun> {
  const { session, flags, context } = stage;
  const makeDisplay = await chooseDisplay(flags, context, isLastRun);
  const logger = flags.eventLog ? await openLogger(flags.eventLog, stage) : undefined;
  const stack = context.fullyQualifyStackNames ? session.ref.fullName : session.ref.name;
  const project = session.project.name;
  let record: RunRecord | undefined;
  let display: Display | undefined;
  let log: ((event: EngineEvent) => void) | undefined;
  try {
    const shown: OperationOptions = {
      ...options,
      onLink(url) {
        if (flags.suppressPermalink) return;
        const line = `View live: ${printableLine(url)}`;
        if (printsJson(flags)) context.notice(line);
        else context.print(line);
      },
      onStart(config) {
        record = new RunRecord({ kind: options.kind, dryRun: options.dryRun, project, stack, config });
        record.previewed = stage.previewed;
        display = makeDisplay(record);
        log = logger?.start(record);
      },
      onEvent(event) {
        display?.onEvent(event);
        log?.(event);
      },
    };
    const result = await runOperation(session, stage.nextRun?.join(shown) ?? shown);
    return { result, record: record! };
  } finally {
    display?.close();
    await logger?.close();
  }
}

/** Throws unless the run succeeds. `isLastRun` is false for the preview before an update. */
export async function showRun(stage: Stage, options: OperationOptions, isLastRun = true): Promise<ShownRun> {
  const { flags, context } = stage;
  const reportFiles = flags.report ?? [];
  const reports = reportFiles.length > 0 ? await import("@purlin/display/reports") : undefined;
  reports?.checkReportFiles(context.cwd, reportFiles);
  const shown = await runAndShow(stage, options, isLastRun);
  await reports?.writeReports(context, reportFiles, shown.record, flags);
  await stage.afterRun?.(shown);
  const what = options.dryRun ? "preview" : options.kind;
  if (shown.result.outcome === "cancelled") throw cancelled(what);
  if (shown.result.outcome === "failed") {
    const fix = isLastRun ? undefined : "Nothing was changed.";
    throw new UserError(`The ${what} failed.`, { code: "operation/failed", fix });
  }
  return shown;
}
