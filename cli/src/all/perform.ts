// `--all`: one preview, one question and one report for the stacks of every project below the folder.
import { changeGroup, Group, previewGroup, type GroupOptions, type GroupResult } from "@purlin/automation/group";
import { expectNoChanges } from "@purlin/automation/operations";
import { detailLines, plural, printableLine, statusCounts } from "@purlin/display";
import { Limiter } from "@purlin/support";
import { canRedraw, printsJson, textOptions } from "../display/choose-display.js";
import { UserError } from "../error-codes.js";
import type { Context } from "../kit/context.js";
import { workspaceFor } from "../kit/workspace.js";
import { askAboutMove } from "../operation/ask-move.js";
import type { OperationFlags } from "../operation/flags.js";
import type { Request } from "../operation/options.js";
import { askToGoAhead, checkApprovalPossible, isApproved } from "../operation/perform.js";
import { cancelled, unlessAborted, withStopSignals, type StopSignals } from "../operation/signals.js";
import { refuseWithAll, sharedOptions, sharedStackName } from "./flags.js";
import { jsonGroupDisplay } from "./json-display.js";
import { liveGroupDisplay, plainGroupDisplay } from "./text-displays.js";

type Flags = OperationFlags & { readonly remove?: boolean };

/** Stacks that run side by side must not ask at once. */
export function oneQuestionAtATime(context: Context): Context {
  const turns = new Limiter(1);
  return {
    ...context,
    promptSecret: (...question) => turns.run(() => context.promptSecret(...question)),
    select: (...question) => turns.run(() => context.select(...question)),
  };
}

async function showing(flags: Flags, context: Context): Promise<GroupOptions["show"]> {
  const files = flags.report ?? [];
  const reports = files.length > 0 ? await import("@purlin/display/reports") : undefined;
  reports?.checkReportFiles(context.cwd, files);
  const options = textOptions(flags, context);
  const chooseDisplay: NonNullable<GroupOptions["show"]> = (run, { count, isLast }) => {
    if (printsJson(flags)) return jsonGroupDisplay(run, isLast, options, context);
    return canRedraw(context)
      ? liveGroupDisplay(run, count, options, context)
      : plainGroupDisplay(run, options, context);
  };
  return (run, pass) => {
    const display = chooseDisplay(run, pass);
    return {
      start: (member, record) => display.start(member, record),
      finish: (stack) => display.finish(stack),
      async close(result) {
        await display.close(result);
        if (!pass.isLast && !printsJson(flags)) context.print();
        await reports?.writeOverviewReports(context, files, result, flags);
      },
    };
  };
}

function askForApproval({ run, stacks }: GroupResult, isFirst: boolean, flags: Flags, context: Context): Promise<void> {
  const records = stacks.flatMap(({ status, record }) =>
    status === "succeeded" && record?.run.dryRun ? [record] : [],
  );
  const left = stacks.filter(({ status }) => status !== "succeeded").length;
  const what = `${plural(records.length, "stack")}${left > 0 ? `, and leave out the other ${left}` : ""}`;
  const question =
    run.kind === "destroy" ? `Destroy the resources of ${what}?` : `Perform this ${run.kind} of ${what}?`;
  const options = textOptions(flags, context);
  const details = (): string[] =>
    records.flatMap((record) => [context.style.bold(printableLine(record.run.stack)), ...detailLines(record, options)]);
  return askToGoAhead(context, question, details, isFirst);
}

async function removeDestroyed({ run, stacks }: GroupResult, context: Context): Promise<void> {
  const { removeStack } = await import("@purlin/automation");
  for (const { member, status } of run.dryRun ? [] : stacks) {
    if (status !== "succeeded" || !member.exists) continue;
    await removeStack(member.session, {});
    context.notice(`Removed the stack ${member.name}.`);
  }
}

function requireSuccess(result: GroupResult, flags: Flags, { signal }: StopSignals): void {
  const { run, stacks } = result;
  const what = flags.previewOnly ? "preview" : run.kind;
  if (signal.aborted) throw cancelled(what);
  if (stacks.some(({ status }) => status !== "succeeded")) {
    const fix = flags.previewOnly
      ? undefined
      : "Fix what failed and run the same command again. Finished steps are not repeated.";
    throw new UserError(`The ${what} failed. Stacks: ${statusCounts(result)}.`, { code: "operation/failed", fix });
  }
  if (flags.expectNoChanges) for (const stack of stacks) if (stack.result) expectNoChanges(stack.result);
}

/** Only previews under `previewOnly`. Throws unless every stack succeeds. */
export async function performAll(request: Request, flags: Flags, given: Context): Promise<void> {
  refuseWithAll(flags);
  const context = oneQuestionAtATime(given);
  const stackName = sharedStackName(flags, context);
  checkApprovalPossible(request.kind, flags, context);
  const show = await showing(flags, context);
  await Group.use(workspaceFor(context), stackName, (group) =>
    withStopSignals(context, async (signals) => {
      const options: GroupOptions = {
        each: { ...sharedOptions(request, context), ...signals },
        parallelStacks: flags.parallelStacks,
        show,
        chooseMove: request.chooseMove && ((member, doubt) => askAboutMove(doubt, context, member.name)),
      };
      const ask = (preview: GroupResult, isFirst: boolean): Promise<void> =>
        unlessAborted(signals.signal, askForApproval(preview, isFirst, flags, context));
      const approve = isApproved(flags, context) ? undefined : ask;
      const result = await (flags.previewOnly
        ? previewGroup(group, options)
        : changeGroup(group, { ...options, approve, skipPreview: flags.skipPreview }));
      if (flags.remove) await removeDestroyed(result, context);
      requireSuccess(result, flags, signals);
    }),
  );
}
