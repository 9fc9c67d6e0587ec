// How much of a preview the real run after it has done.
import type { Urn } from "@purlin/protocol/urn";
import { isShown, type ResourceChange, type RunRecord } from "./run-record.js";

export class Progress {
  readonly #countsRefreshes: boolean;
  readonly #total: number;
  readonly #left: Set<Urn>;

  constructor({ changes, run }: RunRecord) {
    // A refresh reads every resource, whatever it finds.
    const counts = (change: ResourceChange): boolean =>
      !change.step.internal && (run.kind === "refresh" || (!change.isRefresh && isShown(change, {})));
    this.#left = new Set(changes.filter(counts).map(({ urn }) => urn));
    this.#total = this.#left.size;
    this.#countsRefreshes = run.kind === "refresh";
  }

  /** A previewed change that turns out to be none is done too. */
  note({ urn, op, running, replaced, failedOp, skippedOp, isRefresh }: ResourceChange): void {
    const isOver = running.size === 0 && !failedOp && !skippedOp && (op !== "replace" || replaced);
    if (isOver && isRefresh === this.#countsRefreshes) this.#left.delete(urn);
  }

  /** Such as `3 of 10 done`. Empty if the preview had no change. */
  describe(): string {
    return this.#total === 0 ? "" : `${this.#total - this.#left.size} of ${this.#total} done`;
  }
}
