// Shows the stacks of a pass as one text.
import { overviewLines, printableLine, printableText, runTitle, TextRenderer } from "@purlin/display";
import type { EngineEvent, RunInfo, RunRecord, TextOptions } from "@purlin/display";
import type { Member } from "./group.js";
import type { GroupResult, PassDisplay, StackRun } from "./model.js";

export interface GroupTextOptions extends TextOptions {
  /** Takes whole lines, each with its newline. */
  readonly write: (text: string) => void;
  /** Each stack's text comes whole when it has finished. Otherwise lines come as they happen, with their stack's name. */
  readonly inBlocks: boolean;
}

export class GroupText implements PassDisplay {
  readonly #blocks = new Map<Member, string[]>();
  readonly #finished = new Set<Member>();

  constructor(
    run: RunInfo,
    private readonly options: GroupTextOptions,
  ) {
    options.write(`${options.style.bold(runTitle({ ...run, stack: `${run.stack} of every project` }))}\n`);
  }

  start(member: Member, record: RunRecord): (event: EngineEvent) => void {
    if (this.options.inBlocks) this.#blocks.set(member, []);
    const write = (text: string): void => this.writeFor(member, text);
    const renderer = new TextRenderer(record.run, { ...this.options, write }, record);
    return (event) => renderer.onEvent(event);
  }

  writeFor(member: Member, text: string): void {
    const block = this.#blocks.get(member);
    if (block) return void block.push(text);
    const label = this.options.style.dim(`[${printableLine(member.name)}]`);
    const lines = text.split("\n").filter((line) => line !== "");
    this.options.write(lines.map((line) => `${label} ${line}\n`).join(""));
  }

  finish(stack: StackRun): void {
    const block = this.#blocks.get(stack.member);
    this.#blocks.delete(stack.member);
    this.#finished.add(stack.member);
    // A preview that was refused another stack's outputs shows only that.
    if (block && stack.status !== "skipped") this.options.write(`\n${block.join("")}`);
    this.#showError(stack);
  }

  close(result: GroupResult): void {
    for (const stack of result.stacks)
      if (!this.#finished.has(stack.member) && result.run.dryRun) this.#showError(stack);
    this.options.write(`\n${overviewLines(result, this.options).join("\n")}\n`);
  }

  #showError({ name, error }: StackRun): void {
    const { style, write } = this.options;
    if (error) write(`\n${style.red("error:")} ${printableLine(name)}: ${printableText(error.message)}\n`);
  }
}
