// Preview, ask, then do it.
import { NextRun, withOperationLock, type OperationOptions } from "@purlin/automation/operations";
import { detailLines } from "@purlin/display";
import { isTrue } from "../dispatch/create-context.js";
import { printsJson, textOptions } from "../display/choose-display.js";
import { UserError } from "../error-codes.js";
import type { Context } from "../kit/context.js";
import type { OperationFlags } from "./flags.js";
import type { Request } from "./options.js";
import { type ShownRun, showRun, type Stage } from "./shown-run.js";
import { unlessAborted, withStopSignals } from "./signals.js";

const NOT_APPROVED = "engine/not-approved";

export function isApproved(flags: OperationFlags, { env }: Context): boolean {
  return flags.yes === true || flags.skipPreview === true || isTrue(env.PULUMI_SKIP_CONFIRMATIONS);
}

/** Called before any work, so that a script fails at once instead of after a preview. */
export function checkApprovalPossible(kind: Request["kind"], flags: OperationFlags, context: Context): void {
  if (flags.previewOnly || isApproved(flags, context) || (context.interactive && !printsJson(flags))) return;
  const reason = context.interactive ? "JSON output leaves no room for a question" : "there is no terminal to ask";
  const look = kind === "update" ? "run `purlin preview`" : "--preview-only";
  throw new UserError(`The ${kind} needs approval, and ${reason}.`, {
    code: "cli/not-interactive",
    fix: `Pass --yes to go ahead, or ${look} to only look.`,
  });
}

function declinedTheRest(): UserError {
  return new UserError("Cancelled. The steps that were finished before stay done.", { code: "cli/declined" });
}

/** Rejects unless the answer is yes. `isFirst` is false once something has been changed. */
export async function askToGoAhead(
  context: Context,
  question: string,
  details: () => string[],
  isFirst: boolean,
): Promise<void> {
  for (;;) {
    const typed = await context.prompt(`${question} [yes/No/details]`, { otherwise: "Pass --yes." });
    const answer = typed.trim().toLowerCase() || "no";
    if ("yes".startsWith(answer)) return context.print();
    if ("no".startsWith(answer)) throw isFirst ? (await import("../kit/prompts.js")).declined() : declinedTheRest();
    if ("details".startsWith(answer)) context.print(["", ...details(), ""].join("\n"));
    else context.print("Type yes, no or details.");
  }
}

function askForApproval({ flags, context }: Stage, { record }: ShownRun, isFirst: boolean): Promise<void> {
  const { kind, stack } = record.run;
  const question = kind === "destroy" ? `Destroy these resources of ${stack}?` : `Perform this ${kind} of ${stack}?`;
  return askToGoAhead(context, question, () => detailLines(record, textOptions(flags, context)), isFirst);
}

export function preview(stage: Stage, request: Request): Promise<ShownRun> {
  return withStopSignals(stage.context, (signals) => showRun(stage, { ...request, ...signals, dryRun: true }));
}

/** Resolves with nothing if the run stopped only because it came to a removal that had not been approved. */
async function runAsShown(stage: Stage, options: OperationOptions): Promise<ShownRun | undefined> {
  let needsApproval = false;
  const afterRun = async (shown: ShownRun): Promise<void> => {
    await stage.afterRun?.(shown);
    const { outcome, errors } = shown.result;
    needsApproval = outcome === "failed" && errors.length > 0 && errors.every(({ code }) => code === NOT_APPROVED);
  };
  try {
    return await showRun({ ...stage, afterRun }, options);
  } catch (error) {
    if (needsApproval) return undefined;
    throw error;
  }
}

/** `signal` ends the preview and the question. Resolves as `runAsShown` does. */
async function previewThenRun(
  stage: Stage,
  options: OperationOptions,
  signal: AbortSignal,
  isFirst: boolean,
): Promise<ShownRun | undefined> {
  const { flags, context } = stage;
  const planned = await showRun(stage, { ...options, signal, dryRun: true }, false);
  if (!printsJson(flags)) context.print();
  const asks = !isApproved(flags, context);
  if (asks) await unlessAborted(signal, askForApproval(stage, planned, isFirst));
  signal.throwIfAborted();
  const { preview: shown, settledMoves, nameSeed } = planned.result;
  const following = { ...stage, previewed: planned.record };
  const approved = asks ? shown : undefined;
  return runAsShown(following, { ...options, settledMoves, nameSeed, approved, foresee: async () => shown });
}

/** Gives the real run, or the preview under `--preview-only`. Throws unless it succeeds. */
export function perform(stage: Stage, request: Request): Promise<ShownRun> {
  const { session, flags, context } = stage;
  if (flags.previewOnly) return preview(stage, request);
  return withStopSignals(context, (signals) => {
    const options = { ...request, ...signals, dryRun: false };
    if (flags.skipPreview) return showRun(stage, options);
    // The lock is held throughout, so that what was approved was planned from the state that it changes.
    return withOperationLock(session, options, async ({ stopped }) => {
      const signal = AbortSignal.any([signals.signal, stopped]);
      for (let isFirst = true; ; isFirst = false) {
        const nextRun = new NextRun(session);
        const round = previewThenRun({ ...stage, nextRun }, options, signal, isFirst);
        const done = await round.finally(() => nextRun.discard());
        if (done) return done;
        context.print("\nThat was not in the preview, so it was not done. This is what is left to do now.\n");
      }
    });
  });
}
