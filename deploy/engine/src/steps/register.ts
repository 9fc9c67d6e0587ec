import type { RegisterResult } from "@purlin/protocol/messages";
import type { ResourceState } from "@purlin/state/snapshot";
import type { StepInfo } from "../events.js";
import type { Goal } from "../planner/goal.js";
import type { Entry } from "../planner/graph.js";
import { withPastMoves } from "../planner/moves.js";
import { isDefaultProvider } from "../providers/defaults.js";
import { Halt } from "../run/control.js";
import type { Run } from "../run/run.js";
import { refuseSecretName } from "../secrets/names.js";
import { showViews } from "../views/report.js";
import { applyChange } from "./apply-change.js";
import { requireCreatedDependencies, requireKnownInputs, requireNoCycle, requireOldProvider } from "./guards.js";
import { answerFromState } from "./inert.js";
import { makeWayFor } from "./make-way.js";
import { dropUnknowns } from "./outputs.js";
import { executeStep, StepFailed } from "./execute.js";
import { planChange } from "./plan-change.js";

/** What the program hears of a resource. */
export interface Registered {
  readonly state: ResourceState;
  readonly result: RegisterResult;
  /** It does not exist, so its outputs are not known. */
  readonly unknown?: boolean;
}

/** Resolves when the steps are over, with what they did to the state. */
export type Steps = () => Promise<{ readonly entry?: Entry; readonly step: StepInfo }>;

type Plan = (old: Entry | undefined) => Promise<Steps>;

/** Plans and applies the steps of one resource. */
export function registerResource(run: Run, goal: Goal): Promise<Registered> {
  return planInTurnAndApply(run, goal, async (old) => {
    const isSelected = run.selection.admit(goal.state, old?.state);
    const deletedEarly = old && (await run.earlyDeletions.of(old)?.done);
    // What a cascade has deleted must be made again, target or not.
    if (!isSelected && !deletedEarly) return old ? leaveAsItIs(run, old) : withhold(run, goal.state);

    requireCreatedDependencies(run, goal.state);
    if (old) requireNoCycle(run, goal.state, old);
    const state =
      goal.state.custom || run.options.dryRun ? goal.state : { ...goal.state, inputs: dropUnknowns(goal.state.inputs) };
    requireKnownInputs(run, state);
    const change = await planChange(run, { ...goal, state: withPastMoves(state, old?.state, run.options.moves) }, old);
    await makeWayFor(run, change);
    return () => applyChange(run, change, old);
  });
}

/**
 * The frame of every registration: find the old entry, plan in turn, apply, and remember the result.
 * Rejects only with `Halt`. With `continueOnError`, a step's failure is a result.
 */
export function planInTurnAndApply(run: Run, goal: Goal, plan: Plan): Promise<Registered> {
  return run.registrations.underWay.track(() => seeThrough(run, goal, plan));
}

async function seeThrough(run: Run, goal: Goal, plan: Plan): Promise<Registered> {
  const { registrations, control, options } = run;
  const { state } = goal;
  let old: Entry | undefined;
  try {
    control.throwIfStopped();
    run.reporter.masker.learn(state.inputs);
    refuseSecretName(run, state);
    old = registrations.admit(goal, options.moves);
    if (run.program.isSealed || options.kind === "destroy" || options.kind === "refresh") {
      return await answerFromState(run, goal, old);
    }
    keepUnregisteredProvider(run, state);
    const isBlocked = registrations.dependsOnFailure(state);
    const steps = await registrations.inTurn(old, async () => (isBlocked ? undefined : plan(old)));
    if (!steps) {
      registrations.markFailed(state.urn, old);
      return { state, result: "skip" };
    }
    const result = { goal, ...(await steps()) };
    if (result.entry && result.step.op === "same") showViews(run, result.entry, "same");
    registrations.recordResult(state.urn, result);
    if (result.entry) registrations.recordResult(result.entry.state.urn, result);
    return { state: result.entry?.state ?? state, result: "success", unknown: !result.entry };
  } catch (error) {
    registrations.markFailed(state.urn, old);
    if (error instanceof StepFailed && options.continueOnError && !control.stopped) return { state, result: "fail" };
    run.reporter.abort(error, isDefaultProvider(state) ? undefined : state.urn);
    throw new Halt();
  }
}

/** A program can name a provider of the old state by its reference alone. */
function keepUnregisteredProvider({ ledger, registrations }: Run, state: ResourceState): void {
  const provider = ledger.graph.provider(state.provider);
  if (provider && !registrations.heirOf(provider)) registrations.claim(provider);
}

function leaveAsItIs(run: Run, old: Entry): Steps {
  requireOldProvider(run, old.state);
  run.registrations.leaveOut(old);
  return async () => {
    const draft = { op: "same", old: old.state, new: old.state, untargeted: true } as const;
    return { entry: old, step: await executeStep(run, draft, { work: async () => run.ledger.keep(old) }) };
  };
}

function withhold(run: Run, state: ResourceState): Steps {
  run.registrations.markWithheld(state.urn);
  return async () => ({ step: await executeStep(run, { op: "same", old: state, new: state, untargeted: true }) });
}
