import { formatDuration, OP_WORDS, stepLine, TextRenderer, type RunRecord, type TextOptions } from "@purlin/display";
import type { Output } from "../kit/output.js";
import type { Display } from "./display.js";

/** Some CI services end a job that prints nothing for minutes. */
export const REMINDER_MS = 30_000;

export function reminderLines(record: RunRecord, options: TextOptions): string[] {
  return record.changes.flatMap(({ running, runningSince, urn }) => {
    const [op] = running.values();
    const elapsedMs = record.now() - runningSince;
    if (op === undefined || elapsedMs < REMINDER_MS) return [];
    return [stepLine(op, urn, `still ${OP_WORDS[op].doing} (${formatDuration(elapsedMs)})`, "", options)];
  });
}

export function plainDisplay(
  record: RunRecord,
  options: TextOptions & { readonly suppressProgress?: boolean },
  output: Output,
): Display {
  let waiting = "";
  const flush = (): void => {
    output.write(waiting);
    waiting = "";
  };
  // One write for all the lines of a turn of the event loop, since each write is a system call.
  const write = (text: string): void => {
    if (waiting === "") setImmediate(flush);
    waiting += text;
  };
  const renderer = new TextRenderer(record.run, { ...options, write }, record);
  const remind = (): void => reminderLines(record, options).forEach((line) => write(`${line}\n`));
  const timer = options.suppressProgress ? undefined : setInterval(remind, REMINDER_MS).unref();
  return {
    onEvent: (event) => renderer.onEvent(event),
    close() {
      clearInterval(timer);
      flush();
    },
  };
}
