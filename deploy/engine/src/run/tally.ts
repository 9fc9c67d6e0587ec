import type { Urn } from "@purlin/protocol/urn";
import { valuesEqual } from "@purlin/protocol/values";
import type { ChangeCounts, StepInfo, StepOp } from "../events.js";
import type { DeploymentOptions } from "../options.js";

/** Counts the steps that are done, for the summary and the history. */
export class Tally {
  readonly #kind: DeploymentOptions["kind"];
  readonly #counts: Partial<Record<StepOp, number>> = {};
  /** What was deleted ahead of a replacement that has not been made, with whether that has been counted already. */
  readonly #unreplaced = new Map<Urn, boolean>();

  constructor(kind: DeploymentOptions["kind"]) {
    this.#kind = kind;
  }

  add(step: StepInfo): void {
    const op = this.#countedAs(step);
    if (op) this.#counts[op] = (this.#counts[op] ?? 0) + 1;
    if (step.internal || !step.old) return;
    const { urn } = step.old;
    if (step.op === "delete-replaced" && step.deleteBeforeReplace) this.#unreplaced.set(urn, false);
    else if (step.op === "replace" && this.#unreplaced.has(urn)) this.#unreplaced.set(urn, true);
    else if (step.op === "create-replacement" || step.op === "delete") this.#unreplaced.delete(urn);
  }

  /** In a run that was cut short, a replacement that came only as far as its delete is a delete. */
  counts(wasCutShort: boolean): ChangeCounts {
    if (!wasCutShort || this.#unreplaced.size === 0) return this.#counts;
    const { replace = 0, delete: deletes = 0, ...others } = this.#counts;
    const made = replace - [...this.#unreplaced.values()].filter(Boolean).length;
    return { ...others, ...(made > 0 && { replace: made }), delete: deletes + this.#unreplaced.size };
  }

  #countedAs(step: StepInfo): StepOp | undefined {
    if (step.internal) return undefined;
    if (step.op === "refresh") return this.#kind === "refresh" ? step.refreshResult : undefined;
    if (step.op === "read") return step.old && !valuesEqual(step.old.outputs, step.new?.outputs) ? "read" : undefined;
    return step.logical ? step.op : undefined;
  }
}
