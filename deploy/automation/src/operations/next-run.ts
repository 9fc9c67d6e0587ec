// Starts the processes of a real run while the preview before it works, or while a person reads that preview.
import { HeadStart } from "@purlin/engine";
import type { StackSession } from "../workspace/index.js";
import { prepareProgram, runsProgram } from "./host.js";
import type { OperationOptions, PreparedProgram } from "./options.js";

export class NextRun {
  readonly #headStart = new HeadStart();
  #program: PreparedProgram | undefined;

  constructor(private readonly session: StackSession) {}

  /** For the preview, and then for the real run. */
  join(options: OperationOptions): OperationOptions {
    const headStart = this.#headStart;
    if (!options.dryRun) return { ...options, headStart, prepared: this.#program };
    const wantsProgram = runsProgram(options) && options.program === undefined;
    const onEvent: OperationOptions["onEvent"] = (event) => {
      // By then the preview's own program has booted, and is not slowed.
      if (wantsProgram && event.type === "step-start") this.#program ??= prepareProgram(this.session);
      options.onEvent?.(event);
    };
    return { ...options, headStart, onEvent, precedesChanges: true };
  }

  /** Ends what the real run has not taken. */
  async discard(): Promise<void> {
    await Promise.all([this.#headStart.discard(), this.#program?.discard()]);
  }
}
