import { GroupText, type Member, type PassDisplay } from "@purlin/automation/group";
import { formatDuration, OP_WORDS, plural, printableLine } from "@purlin/display";
import type { RunInfo, RunRecord, TextOptions } from "@purlin/display";
import { LiveRegion } from "../display/live-region.js";
import { REMINDER_MS, reminderLines } from "../display/plain-display.js";
import type { Context } from "../kit/context.js";

const FRAME_MS = 200;
const MOST_STEPS_NAMED = 3;

/** Calls `tick` with the stacks that are running, from time to time until the pass ends. */
function ticking(
  text: GroupText,
  everyMs: number,
  tick: (running: ReadonlyMap<Member, RunRecord>, finished: number) => void,
): PassDisplay {
  const running = new Map<Member, RunRecord>();
  let finished = 0;
  const timer = setInterval(() => tick(running, finished), everyMs).unref();
  return {
    start(member, record) {
      running.set(member, record);
      return text.start(member, record);
    },
    finish(stack) {
      running.delete(stack.member);
      finished++;
      text.finish(stack);
    },
    close(result) {
      clearInterval(timer);
      text.close(result);
    },
  };
}

/** A preview comes a stack at a time. An update comes as it happens, so that a log shows how far a killed job got. */
export function plainGroupDisplay(
  run: RunInfo,
  options: TextOptions & { readonly suppressProgress?: boolean },
  { stdout }: Context,
): PassDisplay {
  const text = new GroupText(run, { ...options, inBlocks: run.dryRun, write: (more) => stdout.write(more) });
  if (options.suppressProgress) return text;
  return ticking(text, REMINDER_MS, (running) => {
    if (run.dryRun && running.size > 0) stdout.write(`Still previewing ${plural(running.size, "stack")}.\n`);
    for (const [member, record] of run.dryRun ? [] : running)
      text.writeFor(member, reminderLines(record, options).join("\n"));
  });
}

function runningLine({ name }: Member, record: RunRecord, { style }: TextOptions): string {
  const underWay = record.changes.filter(({ running, step }) => running.size > 0 && !step.internal);
  const steps = underWay
    .slice(0, MOST_STEPS_NAMED)
    .map(({ op, name: resource }) => `${OP_WORDS[op].doing} ${resource}`);
  if (underWay.length > steps.length) steps.push(`${underWay.length - steps.length} more`);
  const done = record.changes.filter(({ running, step }) => running.size === 0 && !step.internal).length;
  return `  ${style.bold(printableLine(name))}  ${style.dim(`${done} done`)}  ${printableLine(steps.join(", "))}`;
}

/** A line for each running stack, redrawn in place. A stack's text is printed above them when it has finished. */
export function liveGroupDisplay(
  run: RunInfo,
  count: number,
  options: TextOptions,
  { stdout, stderr }: Context,
): PassDisplay {
  const region = new LiveRegion(stdout);
  const startedAt = performance.now();
  let waitingText = "";
  const draw = (lines: readonly string[]): void => {
    region.draw(lines, waitingText);
    waitingText = "";
  };
  stderr.beforeWrite = () => region.clear();
  const text = new GroupText(run, { ...options, inBlocks: true, write: (more) => (waitingText += more) });
  const display = ticking(text, FRAME_MS, (running, finished) => {
    if (stderr.isAsking) return;
    const isCancelling = [...running.values()].some(({ cancelling }) => cancelling);
    const facts = [formatDuration(performance.now() - startedAt), `${finished} of ${plural(count, "stack")} done`];
    if (isCancelling) facts.push(options.style.yellow("cancelling; Ctrl-C again stops at once"));
    draw(["", facts.join(" · "), ...[...running].map(([member, record]) => runningLine(member, record, options))]);
  });
  return {
    ...display,
    async close(result) {
      await display.close(result);
      stderr.beforeWrite = undefined;
      draw([]);
    },
  };
}
