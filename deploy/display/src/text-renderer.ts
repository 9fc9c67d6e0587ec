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

/** A download tells its progress several times a second. Other status lines may be a command's output, and all stay. */
const DOWNLOAD_CODE = "engine/plugin-download";
const PROGRESS_INTERVAL_MS = 5000;

/** Shows a run as plain lines that are never redrawn: for pipes, CI and the Automation API. */
export class TextRenderer {
  readonly record: RunRecord;
  readonly #options: TextOptions;
  readonly #write: (text: string) => void;
  #progressShownAt = -Infinity;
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
        if (event.ephemeral && event.code === DOWNLOAD_CODE && !this.#isProgressDue()) return [];
        return diagnosticLines(event, this.#options);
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

  #isProgressDue(): boolean {
    const now = this.record.now();
    const isDue = now - this.#progressShownAt >= PROGRESS_INTERVAL_MS;
    if (isDue) this.#progressShownAt = now;
    return isDue;
  }

  /** Only a step that calls a provider can take long enough to be worth announcing. */
  #startLines(step: StepInfo, change: ResourceChange): string[] {
    const mayTakeLong = !this.record.run.dryRun && (step.new ?? step.old)?.custom && step.op !== "replace";
    if (!mayTakeLong || step.internal || step.op === "same" || !isShown(change, this.#options)) return [];
    return [stepLine(step.op, step.urn, OP_WORDS[step.op].doing, "", this.#options)];
  }

  #doneLines(step: StepInfo, change: ResourceChange): string[] {
    if (!isShown(change, this.#options)) return [];
    const { run } = this.record;
    const isReplace = change.op === "replace";
    if (!isReplace && step.id === change.step.id) return changeLines(change, run, this.#options);
    const status = OP_WORDS[step.op][run.dryRun ? "planned" : "done"];
    const isListed = step.op !== "replace" && (!run.dryRun || this.#options.showReplacementSteps);
    const ownLine = isListed ? [stepLine(step.op, step.urn, status, "", this.#options)] : [];
    // A replacement's values are known once the new resource exists, which may be before or after its `replace` step.
    const lastOp = run.dryRun && !step.deleteBeforeReplace ? "replace" : "create-replacement";
    if (!isReplace || step.op !== lastOp) return ownLine;
    return [...changeLines(change, run, this.#options), ...(run.dryRun ? ownLine : [])];
  }
}
