// Standard output holds JSON and nothing else. Errors go to standard error too, for whoever reads the log.
import { createStyle, diagnosticLines, PreviewDigest, PulumiEventConverter, runSummary } from "@purlin/display";
import type { EngineEvent, RunRecord, TextOptions } from "@purlin/display";
import type { Context } from "../kit/context.js";
import type { Display } from "./display.js";

function recording(record: RunRecord, options: TextOptions, context: Context, json: Partial<Display>): Display {
  const onEvent = (event: EngineEvent): void => {
    record.add(event);
    json.onEvent?.(event);
    if (event.type !== "diagnostic" || event.severity !== "error") return;
    context.notice(diagnosticLines(event, { ...options, style: createStyle(false) }).join("\n"));
  };
  return { onEvent, close: () => json.close?.() };
}

export function digestDisplay(record: RunRecord, options: TextOptions, context: Context): Display {
  const digest = new PreviewDigest(record.run, options);
  return recording(record, options, context, {
    onEvent: (event) => digest.onEvent(event),
    close: () => context.printJson(digest),
  });
}

/** With `onlyOnFailure`, for the preview before an update, so that the stream holds one run. */
export function eventStreamDisplay(
  record: RunRecord,
  options: TextOptions & { readonly onlyOnFailure: boolean },
  context: Context,
): Display {
  const held: string[] = [];
  const converter = new PulumiEventConverter(record.run, options, (event) => {
    if (options.onlyOnFailure) held.push(JSON.stringify(event));
    else context.print(JSON.stringify(event));
  });
  return recording(record, options, context, {
    onEvent: (event) => converter.onEvent(event),
    close() {
      if (record.summary?.outcome !== "succeeded") held.forEach((line) => context.print(line));
    },
  });
}

export function summaryDisplay(
  record: RunRecord,
  options: TextOptions & { readonly onlyOnFailure: boolean },
  context: Context,
): Display {
  return recording(record, options, context, {
    close() {
      if (!options.onlyOnFailure || record.summary?.outcome !== "succeeded") {
        context.printJson(runSummary(record, options));
      }
    },
  });
}
