import type { RunRecord, TextOptions } from "@purlin/display";
import { isTrue } from "../dispatch/create-context.js";
import type { Context } from "../kit/context.js";
import type { OperationFlags } from "../operation/flags.js";
import type { Display } from "./display.js";
import { plainDisplay } from "./plain-display.js";

export type DisplayMaker = (record: RunRecord) => Display;

export function textOptions(flags: OperationFlags, context: Context): TextOptions & OperationFlags {
  return { ...flags, debug: flags.debug === true || context.verbose, style: context.style };
}

export function printsJson(flags: OperationFlags): boolean {
  return flags.json === true || flags.output === "json";
}

export function canRedraw({ interactive, stdout, env }: Context): boolean {
  return interactive && stdout.isTerminal && env.TERM !== "dumb";
}

/** `isLastRun` is false for the preview before an update. */
export async function chooseDisplay(
  flags: OperationFlags,
  context: Context,
  isLastRun: boolean,
): Promise<DisplayMaker> {
  const options = { ...textOptions(flags, context), onlyOnFailure: !isLastRun };
  if (printsJson(flags)) {
    const { digestDisplay, eventStreamDisplay, summaryDisplay } = await import("./json-displays.js");
    if (flags.output === "json") return (record) => summaryDisplay(record, options, context);
    const mayDigest = isLastRun && !isTrue(context.env.PULUMI_ENABLE_STREAMING_JSON_PREVIEW);
    return (record) => (mayDigest && record.run.dryRun ? digestDisplay : eventStreamDisplay)(record, options, context);
  }
  if (!canRedraw(context) || flags.diff || flags.showReplacementSteps) {
    return (record) => plainDisplay(record, options, context.stdout);
  }
  const { LiveDisplay } = await import("./live-display.js");
  return (record) => new LiveDisplay(record, options, context);
}
