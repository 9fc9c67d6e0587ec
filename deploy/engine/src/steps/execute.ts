import type { Urn } from "@purlin/protocol/urn";
import { UserError } from "../error-codes.js";
import type { StepInfo, StepOp } from "../events.js";
import { isDefaultProvider } from "../providers/defaults.js";
import { Halt, NotBegun } from "../run/control.js";
import type { Run } from "../run/run.js";

export type StepDraft = Omit<StepInfo, "id" | "urn" | "type" | "provider" | "logical" | "internal">;

export interface StepWork {
  /** Resolves with what the step has learnt, for its `step-done`. */
  readonly work?: () => Promise<Partial<StepInfo> | void>;
  /** What it asks of a provider, if anything. A change waits until the run may write. */
  readonly calls?: "change" | "read";
  /** Its failure does not stop the steps that do not depend on it. */
  readonly isolated?: boolean;
  readonly evenIfStopped?: boolean;
}

/** A step failed, and that has been reported. */
export class StepFailed extends Halt {}

/** The provider failed after it had changed the object, which has been saved. */
export class PartialFailure extends UserError {
  constructor(reasons: readonly string[]) {
    super(`The resource exists, but did not become ready: ${reasons.join("; ")}`, {
      code: "provider/not-ready",
      fix: "It is saved in the state, and the next update will try to finish it.",
    });
  }
}

const PARTS_OF_A_STEP: ReadonlySet<StepOp> = new Set([
  "create-replacement",
  "delete-replaced",
  "read-replacement",
  "import-replacement",
  "discard-replaced",
  "remove-pending-replace",
  "refresh",
]);

/** Waits until the step may begin, and executes it. A step that has begun is finished, even when the run stops. */
export async function executeStep(run: Run, draft: StepDraft, how: StepWork = {}): Promise<StepInfo> {
  if (!how.calls) return executeWithEvents(run, draft, how);
  if (how.calls === "change") await run.writable;
  return run.steps.run(() => executeWithEvents(run, draft, how));
}

/** Tells that a step has begun. The caller must tell how it ends. */
export function startStep({ reporter }: Run, draft: StepDraft): StepInfo {
  const subject = (draft.new ?? draft.old)!;
  const { urn, type, provider } = subject;
  const internal = draft.op === "remove-pending-replace" || isDefaultProvider(subject);
  return reporter.stepStarted({ urn, type, provider, internal, logical: !PARTS_OF_A_STEP.has(draft.op), ...draft });
}

function executeWithEvents(run: Run, draft: StepDraft, { work, isolated, evenIfStopped }: StepWork): Promise<StepInfo> {
  const { control, reporter } = run;
  if (!evenIfStopped) control.throwIfStopped();
  return control.steps.track(async () => {
    const step = startStep(run, draft);
    try {
      const learnt = await work?.();
      const done = learnt ? { ...step, ...learnt } : step;
      reporter.tellStep({ type: "step-done", step: done });
      return done;
    } catch (error) {
      if (error instanceof NotBegun) {
        reporter.tellStep({ type: "step-skipped", step });
        throw error;
      }
      reporter.fail(error, step.internal ? undefined : step.urn);
      reporter.tellStep({ type: "step-failed", step, partial: error instanceof PartialFailure });
      if (!isolated && !run.options.continueOnError) control.stop();
      throw new StepFailed();
    }
  });
}

/** Resolves with whether the steps succeeded. Their failure has been reported. */
export async function succeeds(run: Run, steps: Promise<unknown>, urn?: Urn): Promise<boolean> {
  try {
    await steps;
    return true;
  } catch (error) {
    if (!(error instanceof Halt)) run.reporter.abort(error, urn);
    return false;
  }
}
