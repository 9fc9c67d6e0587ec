// A preview cannot run an `apply` on an unknown value, so it takes the resources that are declared inside for dropped.
import type { StepOp } from "../events.js";
import { ownsObject } from "../planner/gate.js";
import type { Run } from "../run/run.js";

/** Deletes come after the program's end, so the answer is the same for all of a run's. */
const uncertainRuns = new WeakMap<Run, boolean>();

/** Of a program whose SDK does not tell, any value that the preview could not give may have held up an `apply`. */
function mayHavePostponedAnApply({ options, program, registrations }: Run): boolean {
  if (program.postponedAnApply || !options.hidesSkippedApplies) return program.postponedAnApply;
  return registrations.results.some(({ step }) => step?.new && ownsObject(step.new) && step.op !== "same");
}

export function isUncertainDelete(run: Run, op: StepOp): boolean {
  if (op !== "delete" || !run.options.dryRun || run.options.kind !== "update") return false;
  if (!uncertainRuns.has(run)) uncertainRuns.set(run, mayHavePostponedAnApply(run));
  return uncertainRuns.get(run)!;
}
