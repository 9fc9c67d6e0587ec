import {
  closingLines,
  diagnosticLines,
  formatDuration,
  isShown,
  openingLines,
  printableText,
  Progress,
  treeRows,
} from "@purlin/display";
import type { EngineEvent, ResourceChange, RunRecord, TextOptions } from "@purlin/display";
import type { Context } from "../kit/context.js";
import type { Display } from "./display.js";
import { LiveRegion } from "./live-region.js";
import { treeLines } from "./tree-lines.js";

const FRAME_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
/** The title, the headings, the progress line, the blank lines between, and the cursor's line. */
const RESERVED_ROWS = 6;

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** A tree that is redrawn in place. A frame costs what the window holds, however many resources there are. */
export class LiveDisplay implements Display {
  readonly #region: LiveRegion;
  readonly #timer: NodeJS.Timeout;
  readonly #startedAt: number;
  /** Each change that has a row, with its place among them. */
  readonly #places = new Map<ResourceChange, number>();
  readonly #rows: ResourceChange[] = [];
  readonly #running = new Set<ResourceChange>();
  readonly #failed = new Set<ResourceChange>();
  readonly #progress: Progress | undefined;
  #waitingText = "";
  #stackStatus = "";
  #frames = 0;

  constructor(
    private readonly record: RunRecord,
    private readonly options: TextOptions,
    private readonly context: Pick<Context, "stdout" | "stderr">,
  ) {
    context.stdout.write(asText([...openingLines(record.run, options), ""]));
    this.#region = new LiveRegion(context.stdout);
    context.stderr.beforeWrite = () => this.#region.clear();
    this.#startedAt = record.now();
    this.#progress = record.previewed && new Progress(record.previewed);
    this.#timer = setInterval(() => this.drawFrame(), FRAME_MS).unref();
  }

  onEvent(event: EngineEvent): void {
    const change = this.record.add(event);
    if (change) this.#track(change);
    if (event.type === "output") this.#waitingText += printableText(event.text);
    if (event.type !== "diagnostic") return;
    const isProblem = event.severity === "warning" || event.severity === "error";
    if (!event.urn) this.#stackStatus = event.ephemeral ? printableText(event.message).split("\n")[0]! : "";
    if (!event.ephemeral && !isProblem) this.#waitingText += asText(diagnosticLines(event, this.options));
  }

  drawFrame(): void {
    if (this.context.stderr.isAsking) return;
    const room = Math.max(1, this.context.stdout.rows - RESERVED_ROWS);
    let count = room;
    let rows = treeRows(this.record, this.#mostUrgent(count));
    while (rows.length > room && count > 1) {
      count = Math.max(1, count - Math.ceil((rows.length - room) / 2));
      rows = treeRows(this.record, this.#mostUrgent(count));
    }
    const layout = { ...this.options, columns: this.context.stdout.columns - 1, isLive: true };
    const tree = treeLines(rows.slice(-room), this.record, layout);
    const gap = tree.length > 0 ? [""] : [];
    this.#region.draw([...tree, ...gap, this.#progressLine(count)], this.#takeWaitingText());
  }

  close(): void {
    clearInterval(this.#timer);
    this.context.stderr.beforeWrite = undefined;
    const { record, options } = this;
    const layout = { ...options, columns: this.context.stdout.columns, isLive: false };
    const tree = treeLines(treeRows(record, this.#rows), record, layout);
    // Problems come after the tree, where a long one cannot push them out of sight.
    const problems = record.diagnostics.filter(({ severity }) => severity === "warning" || severity === "error");
    const messages = problems.flatMap((problem) => ["", ...diagnosticLines(problem, options)]);
    const lines = [...tree, ...messages, ...closingLines(record, options)];
    this.#region.draw([], this.#takeWaitingText() + asText(lines[0] === "" ? lines.slice(1) : lines));
  }

  #track(change: ResourceChange): void {
    if (change.running.size > 0 && !change.step.internal && change.op !== "same") this.#running.add(change);
    else this.#running.delete(change);
    this.#progress?.note(change);
    if (change.failedOp) this.#failed.add(change);
    if (!this.#places.has(change) && isShown(change, this.options)) this.#places.set(change, this.#rows.push(change));
  }

  /** What is under way, then what failed, then the latest of the rest. */
  #mostUrgent(count: number): ResourceChange[] {
    const chosen = new Set<ResourceChange>();
    for (const candidates of [this.#running, this.#failed, this.#rows.slice(-count).reverse()]) {
      for (const change of candidates) {
        if (chosen.size === count) break;
        chosen.add(change);
      }
    }
    const place = (change: ResourceChange): number => this.#places.get(change) ?? this.#rows.length + 1;
    return [...chosen].sort((left, right) => place(left) - place(right));
  }

  #progressLine(rowsInView: number): string {
    const { style } = this.options;
    const outOfView = this.#rows.length - rowsInView;
    const facts = [
      formatDuration(this.record.now() - this.#startedAt),
      this.#progress?.describe(),
      this.#running.size > 0 && `${this.#running.size} under way`,
      this.#failed.size > 0 && style.red(`${this.#failed.size} failed`),
      outOfView > 0 && `${outOfView} more not shown`,
      this.record.cancelling ? style.yellow("cancelling; Ctrl-C again stops at once") : this.#stackStatus,
    ];
    return ` ${style.cyan(SPINNER[this.#frames++ % SPINNER.length]!)} ${facts.filter(Boolean).join(" · ")}`;
  }

  #takeWaitingText(): string {
    const text = this.#waitingText;
    this.#waitingText = "";
    return text;
  }
}
