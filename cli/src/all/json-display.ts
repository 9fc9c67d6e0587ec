// Standard output holds JSON and nothing else. Errors go to standard error too, for whoever reads the log.
import type { GroupResult, Member, PassDisplay, StackRun } from "@purlin/automation/group";
import { createStyle, diagnosticLines, PreviewDigest, PulumiEventConverter, runSummary } from "@purlin/display";
import type { RunInfo, TextOptions } from "@purlin/display";
import { isTrue } from "../dispatch/create-context.js";
import type { Context } from "../kit/context.js";
import type { OperationFlags } from "../operation/flags.js";

function summaryOf({ stacks }: GroupResult, detailOf: (stack: StackRun) => object | undefined): object {
  return {
    result: stacks.every(({ status }) => status === "succeeded") ? "succeeded" : "failed",
    stacks: stacks.map((stack) => {
      const { name, member, status, reason, reads } = stack;
      return { ...detailOf(stack), stack: name, folder: member.folder, status, reason, reads };
    }),
  };
}

/**
 * A preview, or any run under `--output json`, is one document. An update is one event a line, each with its `stack`,
 * and then a line like that document. The preview before an update prints only if nothing follows it.
 */
export function jsonGroupDisplay(
  run: RunInfo,
  isLast: boolean,
  options: TextOptions & OperationFlags,
  context: Context,
): PassDisplay {
  const mayDigest = run.dryRun && isLast && !isTrue(context.env.PULUMI_ENABLE_STREAMING_JSON_PREVIEW);
  const fullForm = mayDigest ? "digest" : "events";
  const form = options.output === "json" ? "summary" : fullForm;
  const digests = new Map<Member, PreviewDigest>();
  const told = new Set<Member>();
  const tellError = ({ member, name, error }: StackRun): void => {
    if (error && !told.has(member)) context.notice(`error: ${name}: ${error.message}`);
    told.add(member);
  };
  return {
    start(member, record) {
      const print = (event: object): void => context.print(JSON.stringify({ stack: member.name, ...event }));
      const converter = form === "events" && isLast ? new PulumiEventConverter(record.run, options, print) : undefined;
      if (form === "digest") digests.set(member, new PreviewDigest(record.run, options));
      return (event) => {
        record.add(event);
        converter?.onEvent(event);
        digests.get(member)?.onEvent(event);
        if (event.type !== "diagnostic" || event.severity !== "error") return;
        context.notice(
          `[${member.name}] ${diagnosticLines(event, { ...options, style: createStyle(false) }).join("\n")}`,
        );
      };
    },
    finish: tellError,
    close(result) {
      if (run.dryRun) for (const stack of result.stacks) tellError(stack);
      if (!isLast && result.stacks.some(({ status }) => status === "succeeded")) return;
      if (form === "events") return context.print(JSON.stringify(summaryOf(result, () => undefined)));
      const detailOf = ({ member, record }: StackRun): object | undefined =>
        record && (form === "digest" ? digests.get(member)?.toJSON() : runSummary(record, options));
      context.printJson(summaryOf(result, detailOf));
    },
  };
}
