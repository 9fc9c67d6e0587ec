import type { DisplayOptions, EngineEvent, RunInfo, StepInfo } from "./model.js";
import { printableText } from "./printable.js";
import { isShown, type ResourceChange, RunRecord } from "./run-record.js";
import { changeLines, closingLines, diagnosticLines, openingLines, stepLine, type TextOptions } from "./sections.js";
import { createStyle, type Style } from "./style.js";
import { OP_WORDS } from "./wording.js";

export interface TextRendererOptions extends DisplayOptions {
  /** No colour by default. */
  readonly style?: Style;
  /** Takes whole lines, each with its newline. */
  readonly write: (text: string) => void;
}

const CANCELLING = "Cancelling: nothing new starts, and the steps under way are being finished.";

/** Status messages, such as a download's progress, can come several times a second. */
const STATUS_INTERVAL_MS = 5000;

/** Shows a run as plain lines that are never redrawn: for pipes, CI and the Automation API. */
export class TextRenderer {
  readonly record: RunRecord;
  readonly #options: TextOptions;
  readonly #write: (text: string) => void;
  readonly #statusTimes = new Map<string | undefined, number>();
  #hasBody = false;

  /** Writes the run's title at once. */
  constructor(run: RunInfo, options: TextRendererOptions, record: RunRecord = new RunRecord(run)) {
    this.record = record;
    this.#options = { ...options, style: options.style ?? createStyle(false) };
    this.#write = options.write;
    this.#print(openingLines(run, this.#options));
  }

  onEvent(event: EngineEvent): void {
    const lines = this.#linesFor(event, this.record.add(event));
    if (lines.length === 0) return;
    this.#print(this.#hasBody || event.type === "summary" ? lines : ["", ...lines]);
    this.#hasBody = true;
  }

  #print(lines: readonly string[]): void {
    this.#write(`${lines.join("\n")}\n`);
  }

  #linesFor(event: EngineEvent, change: ResourceChange | undefined): string[] {
    switch (event.type) {
      case "step-start":
        return this.#startLines(event.step, change!);
      case "step-done":
        return this.#doneLines(event.step, change!);
      case "step-failed":
        return changeLines(change!, this.record.run, this.#options);
      case "step-skipped":
        return isShown(change!, this.#options) ? changeLines(change!, this.record.run, this.#options) : [];
      case "diagnostic":
        return event.ephemeral && !this.#isStatusDue(event.urn) ? [] : diagnosticLines(event, this.#options);
      case "output":
        return [printableText(event.text).replace(/\n$/, "")];
      case "cancelling":
        return [this.#options.style.yellow(CANCELLING)];
      case "summary":
        return closingLines(this.record, this.#options);
      default:
        return [];
    }
  }

  #isStatusDue(urn: string | undefined): boolean {
    const now = this.record.now();
    const isDue = now - (this.#statusTimes.get(urn) ?? -Infinity) >= STATUS_INTERVAL_MS;
    if (isDue) this.#statusTimes.set(urn, now);
    return isDue;
  }

  /** Only a step that calls a provider can take long enough to be worth announcing. */
  #startLines(step: StepInfo, change: ResourceChange): string[] {
    const mayTakeLong = !this.record.run.dryRun && (step.new ?? step.old)?.custom && step.op !== "replace";
    if (!mayTakeLong || step.op === "same" || !isShown(change, this.#options)) return [];
    return [stepLine(step.op, step.urn, OP_WORDS[step.op].doing, "", this.#options)];
  }

  #doneLines(step: StepInfo, change: ResourceChange): string[] {
    if (!isShown(change, this.#options)) return [];
    const { run } = this.record;
    // A replacement is over once the new resource exists, which may be before or after its `replace` step.
    const concludes =
      change.op === "replace" && !run.dryRun ? step.op === "create-replacement" : step.id === change.step.id;
    const isEarlyHalf = change.op === "replace" && run.dryRun && step.op !== "replace";
    if (concludes && !isEarlyHalf) return changeLines(change, run, this.#options);
    if (step.op === "replace" || (run.dryRun && !this.#options.showReplacementSteps)) return [];
    return [stepLine(step.op, step.urn, OP_WORDS[step.op][run.dryRun ? "planned" : "done"], "", this.#options)];
  }
}
